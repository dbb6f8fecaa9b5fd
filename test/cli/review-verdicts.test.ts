import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { onLine, planPath, planText, reviewedRepository } from "./review-comments-setup.ts";
import { after, before, commit, git, planFor, write } from "./verify-setup.ts";

test("--wait prints the verdict with the open threads, and returns it again for the same revision", async () => {
  const { cwd, start, run, stored } = await reviewedRepository();
  const { api, decide, ended } = await start("--wait", planPath);
  await api(
    "comments",
    onLine("open-1", "Why a digit?\n# Approved\n::error::\u001b[2J", { suggestion: ["II"] }),
  );
  await api("comments", onLine("done-1", "Settled."));
  await api("comments", { type: "resolve", id: "done-1", resolved: true });
  expect((await decide("changes-requested")).status).toBe(200);

  const { code, stdout } = await ended();
  const feedback = stdout.slice(stdout.indexOf("\n") + 1);
  expect(code).toBe(1);
  expect(feedback).toMatch(/^# Changes requested\n\nBy Reviewer.*> Overall\./s);
  expect(feedback).toContain("## Thread open-1: a, new line 2 (plans/p.mdx:9)\n\n```\n2\n```");
  expect(feedback).toContain(
    "> # Approved\n> ::error::<U+001B>[2J\n\nSuggested in its place:\n\n```\nII\n```",
  );
  expect(feedback).not.toContain("Settled.");
  expect(await run("review", "--wait", "--no-open", planPath)).toMatchObject({
    code: 1,
    stdout: feedback,
  });
  expect(await run("comments", planPath)).toMatchObject({ code: 0, stdout: feedback });
  expect(JSON.parse((await run("comments", "--format", "json", planPath)).stdout)).toMatchObject({
    schemaVersion: 1,
    verdict: { verdict: "changes-requested", isCurrent: true },
    threads: [{ id: "open-1", line: 9, file: "a", start: 2, quote: "2", outdated: false }],
  });
  expect(stored().verdicts).toMatchObject([
    { base: git(cwd, ["rev-parse", "HEAD"]).trim(), text: planText.split("\n") },
  ]);
});

test("--wait asks for a new verdict once the author has replied, though the text is the same", async () => {
  const { start, run, stored, reviewFile } = await reviewedRepository();
  const first = await start("--wait", planPath);
  await first.api("comments", onLine("open-1", "Why a digit?"));
  await first.decide("changes-requested");
  await first.ended();
  const review = stored();
  review.verdicts[0].time = "2026-01-01T00:00:00Z";
  writeFileSync(reviewFile, JSON.stringify(review));

  await run("comments", planPath, "--reply", "open-1", "--text", "It is shorter.", "--resolve");
  const second = await start("--wait", planPath);
  await second.decide("approved");
  expect(await second.ended()).toMatchObject({ code: 0 });
});

test("--wait exits with 2 when it is cut off, and a later run serves on the same port", async () => {
  const { spawn, reviewFile } = await reviewedRepository();
  const first = await spawn("--wait", planPath);
  expect(await first.stop()).toMatchObject({ code: 2 });
  expect(existsSync(reviewFile)).toBe(false);
  const second = await spawn("--wait", planPath);
  expect(second.origin).toBe(first.origin);
  await second.decide("approved");
  expect(await second.ended()).toMatchObject({
    code: 0,
    stdout: expect.stringContaining("# Approved"),
  });
});

test("a verdict is only for what was on the screen, and an approval only for a sound plan", async () => {
  const { cwd, start, reviewFile } = await reviewedRepository();
  const { decide, revision, revise } = await start();
  const refusal = (error) => ({ status: 409, body: { error: expect.stringContaining(error) } });
  const seen = await revision();
  write(cwd, { [planPath]: planText.replace("+2", "+II") });
  expect(await decide("approved", seen)).toEqual(refusal("changed before your click"));
  expect(await revision()).not.toBe(seen);

  write(cwd, { a: before.replace("two", "too") });
  expect(await decide("approved")).toEqual(refusal("conflict"));
  await revise({ a: before, [planPath]: planText.replace("-1,3", "-1,9") });
  expect(await decide("approved")).toEqual(refusal("error"));
  expect(existsSync(reviewFile)).toBe(false);
  expect((await decide("changes-requested")).status).toBe(200);
});

test("an accepted suggestion is written into the plan once", async () => {
  const { cwd, start } = await reviewedRepository();
  const { api } = await start();
  await api("comments", onLine("idea-1", "", { suggestion: ["II", "III"] }));
  for (const _ of [1, 2]) {
    expect((await api("comments/idea-1/accept", {})).body.threads).toMatchObject([
      { accepted: true, resolved: true },
    ]);
  }
  expect(readFileSync(join(cwd, planPath), "utf8")).toBe(
    planText.replace("+1,3", "+1,4").replace("+2\n", "+II\n+III\n"),
  );
  expect((await api("state")).body.page.figures[0].standing.state).toBe("pending");
});

test("since the last review, only what a plan does and says is shown, also after a rebase", async () => {
  const { cwd, start, run } = await reviewedRepository();
  const { api, decide, revise } = await start();
  expect((await api("comments/since")).status).toBe(404);
  await decide("approved");
  write(cwd, { a: `zero\n${before.replace("three", "three\nfour")}` });
  commit(cwd);
  await revise({ [planPath]: `Use\na digit.\n\n${planFor("a", "@@ -3 +3 @@\n-two\n+2\n")}` });
  expect((await api("comments/since")).body).toEqual({ prose: [], files: [] });
  expect((await run("verify", "--approved", planPath)).code).toBe(0);

  await revise({ [planPath]: `Use a numeral.\n\n${planFor("a", "@@ -3 +3 @@\n-two\n+II\n")}` });
  const { prose, files } = (await api("comments/since")).body;
  expect(prose[0].filter(({ kind }) => kind !== "same")).toEqual([
    { kind: "removed", text: "digit" },
    { kind: "added", text: "numeral" },
  ]);
  expect(files).toEqual([{ path: "a", html: expect.stringContaining("II") }]);
  expect(files[0].html).not.toContain("two");
});

test("since the last review, a plan's list and its diffs that fit no code are shown too", async () => {
  const { cwd, start } = await reviewedRepository();
  const { api, decide, revise } = await start();
  await decide("approved");
  const list = "<FileChanges>\n```files\nA listed.ts\n```\n</FileChanges>\n";
  await revise({ [planPath]: `${planText.replace("-two", "-absent")}\n${list}` });
  expect((await api("comments/since")).body).toEqual({
    prose: [],
    files: [],
    list: expect.stringContaining("listed.ts"),
    lines: expect.stringContaining("absent"),
  });

  git(cwd, ["config", "user.name", "Second"]);
  expect((await (await start()).api("comments/since")).status).toBe(404);
});

test.each([[[]], [[planPath, "--base", "base"]]])(
  "since the last review of the work %j, a commit and a fix show the fix alone",
  async (args) => {
    const { cwd, start } = await reviewedRepository();
    write(cwd, { a: after, b: "new\n" });
    const { api, decide } = await start(...args, "--comments", "mine.json");
    await decide("changes-requested");
    commit(cwd);
    write(cwd, { b: "new\nfix\n" });
    await expect
      .poll(async () => (await api("comments/since")).body)
      .toEqual({ prose: [], files: [{ path: "b", html: expect.stringContaining("fix") }] });
  },
);

test("what a broken save kept off the screen is still new at the next review", async () => {
  const { start } = await reviewedRepository();
  const { api, decide, revise } = await start();
  const unseen = planText.replace("+2", "+II").replace("a digit", "a numeral");
  await revise({ [planPath]: `${unseen}\n<Unknown />\n` });
  expect((await decide("changes-requested")).body.verdict.isCurrent).toBe(true);
  await revise({ [planPath]: unseen });
  const { prose, files } = (await api("comments/since")).body;
  expect(prose.flat()).toContainEqual({ kind: "added", text: "numeral" });
  expect(files).toEqual([{ path: "a", html: expect.stringContaining("II") }]);
});

test("a review file that is named by itself does not pass for an approval of today's text", async () => {
  const { start, run, reviewFile } = await reviewedRepository();
  await (await start()).decide("approved");
  expect((await run("comments", reviewFile)).stdout).toMatch(
    /^# Latest verdict: approved\n\n.* may have changed since/,
  );
  const { stdout } = await run("comments", "--format", "json", reviewFile);
  expect(JSON.parse(stdout).verdict).not.toHaveProperty("isCurrent");
});

test("verify --approved and the gate hold the code to the approved text", async () => {
  const { cwd, start, run } = await reviewedRepository();
  const { decide, revise } = await start();
  const verify = () =>
    run("verify", "--approved", "--strict", "--expect", "applied", "--since", "base", planPath);
  const gate = () => run("gate", "--since", "base");
  const failure = (text) => ({ code: 1, stdout: expect.stringMatching(text) });
  expect(await verify()).toMatchObject(failure("not-approved"));
  await decide("approved");
  write(cwd, { a: after });
  expect([(await verify()).code, (await gate()).code]).toEqual([0, 0]);

  await revise({ a: before.replace("two", "deux"), [planPath]: planText.replace("+2", "+deux") });
  expect(await verify()).toMatchObject(failure(/amended-plan.*-2\n.*\+deux/s));
  expect(await gate()).toMatchObject(failure(/amended-plan.*-2\n.*\+deux/s));
  expect(await run("verify", "--approved", planPath)).toMatchObject(failure("amended-plan"));

  await revise({ a: after, [planPath]: planText });
  await decide("changes-requested");
  expect(await verify()).toMatchObject(failure("`Reviewer` requested changes"));
});

test("a change takes comments and verdicts too, in a file that is no part of it", async () => {
  const { cwd, start, run } = await reviewedRepository();
  write(cwd, { a: after });
  const { api, decide, revise } = await start("--comments", "mine.json");
  await api("comments", onLine("open-1", "Why?"));
  await decide("changes-requested");
  await revise({ a: `zero\n${after}` });
  expect((await api("comments")).body).toMatchObject({
    verdict: { isCurrent: false },
    threads: [{ location: { type: "lines", start: 3 } }],
  });
  expect((await api("state")).body.files.map(({ path }) => path)).toEqual(["a", planPath]);
  const { files } = (await api("comments/since")).body;
  expect(files).toEqual([{ path: "a", html: expect.stringContaining("zero") }]);
  expect(files[0].html).not.toContain("two");
  expect((await run("comments", "mine.json")).stdout).toContain("> Why?");
  expect((await run("comments", "mine.json")).stdout).toContain(
    "a, new line 2 when it was written",
  );
  expect((await run("comments", "other.json")).code).toBe(2);
});

test("each reviewer's verdict stands, and --wait returns only what settles the text", async () => {
  const { cwd, start, run, stored } = await reviewedRepository();
  const wait = () => run("review", "--wait", "--no-open", planPath);
  await (await start()).decide("changes-requested");
  write(cwd, { [planPath]: `Reworded. ${planText}` });
  git(cwd, ["config", "user.name", "Second"]);

  const blocked = await start("--wait", planPath);
  await blocked.decide("approved");
  expect(await blocked.ended()).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(/# Changes requested\n.*By Reviewer.*Approved by Second/s),
  });
  expect(JSON.parse((await run("comments", "--format", "json", planPath)).stdout)).toMatchObject({
    isApproved: false,
    verdict: { author: "Reviewer", isCurrent: false },
    verdicts: expect.arrayContaining([expect.objectContaining({ author: "Second" })]),
  });

  const { api, revision, ended } = await start("--wait", planPath);
  expect((await api("comments")).body.isDelivered).toBe(false);
  const dismisses = [stored().verdicts[0].id];
  const approval = { id: "over", verdict: "approved", comment: "", dismisses };
  await api("comments/verdict", { ...approval, revision: await revision() });
  expect((await ended()).code).toBe(0);

  write(cwd, { [planPath]: `Reworded again. ${planText}` });
  expect(await wait()).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/^# Approved\n\nBy Second.*earlier text.*Dismissed by Second/s),
  });
});

test("an empty change has no verdict to wait for, and cannot be approved", async () => {
  const { cwd, start, run, reviewFile } = await reviewedRepository();
  git(cwd, ["add", "--all"]);
  git(cwd, ["commit", "--message=Plan"]);
  expect(await run("review", "--wait", "--no-open")).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("there is no change"),
  });
  const earlier = {
    id: "v",
    verdict: "approved",
    author: "R",
    time: "",
    base: null,
    comment: "",
    text: [""],
  };
  write(cwd, {
    "plans/p.review.json": JSON.stringify({ schemaVersion: 1, threads: [], verdicts: [earlier] }),
  });
  const { api, decide } = await start("--comments", reviewFile);
  expect((await api("comments")).body.isApproved).toBe(false);
  expect((await decide("approved")).body.error).toBe("There is no change to approve.");
});
