import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { onLine, planPath, planText, reviewedRepository } from "./review-comments-setup.ts";
import { cliPath, runCli } from "./run-cli.ts";

const numbers = (count) => Array.from({ length: count }, (_, index) => index);

test("a thread is edited, answered, resolved and deleted, and a repeated request counts once", async () => {
  const { start, run, stored } = await reviewedRepository();
  const { api, revise } = await start();
  const reply = { type: "reply", id: "reply-1", thread: "open-1", text: "Also." };
  for (const request of [onLine("open-1", "Why?"), onLine("open-1", "Why?"), reply, reply])
    await api("comments", request);
  await api("comments", { type: "edit", id: "open-1", text: "Why so?", suggestion: ["II"] });
  expect(stored().threads[0].suggestion).toEqual(["II"]);
  const onReply = { type: "edit", id: "reply-1", text: "", suggestion: ["II"] };
  expect((await api("comments", onReply)).status).toBe(409);
  expect(
    await run("comments", planPath, "--reply", "open-1", "--text", "Shorter.", "--resolve"),
  ).toMatchObject({ code: 0 });
  await expect
    .poll(async () => (await api("comments")).body.threads)
    .toMatchObject([
      {
        author: "Reviewer",
        text: "Why so?",
        resolved: true,
        replies: [{ text: "Also." }, { role: "author", text: "Shorter." }],
      },
    ]);

  await revise({ [planPath]: planText.replace("+2", "+II") });
  expect((await api("comments")).body.threads).toMatchObject([
    { location: { type: "outdated" }, anchor: { quote: ["2"] } },
  ]);
  await api("comments", { type: "delete", id: "open-1" });
  expect(stored().threads).toMatchObject([{ text: "", replies: [{}, {}] }]);
  for (const { id } of stored().threads[0].replies) await api("comments", { type: "delete", id });
  expect(stored().threads).toEqual([]);
  expect(await run("comments", planPath, "--reply", "open-1", "--text", "Gone.")).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("no thread open-1"),
  });
});

test("two servers and the command line can write at once", async () => {
  const { cwd, start, spawn, stored } = await reviewedRepository();
  const servers = await Promise.all([start(), spawn()]);
  await servers[0].api("comments", onLine("first", "First."));
  let isReplying = true;
  const replies = Promise.all(
    numbers(3).map((n) =>
      runCli(["comments", planPath, "--reply", "first", "--text", `${n}`], { cwd }),
    ),
  ).finally(() => (isReplying = false));
  const counts = await Promise.all(
    servers.map(async ({ api }, side) => {
      let count = 0;
      while (isReplying || count < 10) {
        expect((await api("comments", onLine(`tab-${side}-${count++}`, "More."))).status).toBe(200);
      }
      return count;
    }),
  );
  expect((await replies).map(({ code }) => code)).toEqual([0, 0, 0]);
  expect(stored().threads).toHaveLength(1 + counts[0] + counts[1]);
  expect(
    stored()
      .threads[0].replies.map(({ text }) => text)
      .sort(),
  ).toEqual(["0", "1", "2"]);
});

test("a kill loses no comment that was confirmed, and leaves no lock", async () => {
  const { spawn, run, stored } = await reviewedRepository();
  const { api, stop, ended } = await spawn();
  const confirmed = [];
  const send = async (n) => {
    await api("comments", onLine(`many-${n}`, "More."));
    if (confirmed.push(`many-${n}`) === 5) void stop("SIGKILL");
  };
  await Promise.allSettled(numbers(40).map(send));
  await ended();
  expect(stored().threads.map(({ id }) => id)).toEqual(expect.arrayContaining(confirmed));
  expect(
    (await run("comments", planPath, "--reply", confirmed[0], "--text", "Still here.")).code,
  ).toBe(0);
});

test("a write that finds no room says so, and leaves the file whole", async () => {
  const { cwd, start, reviewFile } = await reviewedRepository();
  await (await start()).api("comments", onLine("first", "First."));
  const saved = readFileSync(reviewFile, "utf8");
  // A limit on the size of files fails a write half way, as a full disk does.
  const words = [
    process.execPath,
    cliPath,
    "comments",
    planPath,
    "--reply",
    "first",
    "--text",
    "x".repeat(9000),
  ];
  const { status, stderr } = spawnSync(
    "bash",
    ["-c", 'trap "" XFSZ; ulimit -f 4; exec "$@"', "-", ...words],
    { cwd, encoding: "utf8" },
  );
  expect([status, stderr]).toEqual([
    2,
    expect.stringContaining("cannot write plans/p.review.json: file too large"),
  ]);
  expect(readFileSync(reviewFile, "utf8")).toBe(saved);
  expect(readdirSync(join(cwd, "plans")).sort()).toEqual(["p.mdx", "p.review.json"]);
});

test("a broken or newer file is never overwritten, and a comment can be sent again once it is mended", async () => {
  const { start, run, reviewFile, stored } = await reviewedRepository();
  const { api } = await start();
  for (const [text, cause] of [
    ["", "not JSON"],
    ["<<<<<<< HEAD\n{}", "merge conflict"],
    ['{"schemaVersion":2}', "newer plandiff"],
    ['{"schemaVersion":1,"threads":[{}],"verdicts":[]}', "threads.0.id"],
  ]) {
    writeFileSync(reviewFile, text);
    expect(await api("comments", onLine("first", "First."))).toEqual({
      status: 503,
      body: { error: expect.stringContaining(cause) },
    });
    await expect.poll(async () => (await api("comments")).body.error).toContain(cause);
    expect(await run("verify", "--approved", planPath)).toMatchObject({
      code: 2,
      stderr: expect.stringContaining(cause),
    });
    expect(readFileSync(reviewFile, "utf8")).toBe(text);
  }
  writeFileSync(reviewFile, '\ufeff{"schemaVersion":1,\r\n"ticket":7,"threads":[],"verdicts":[]}');
  expect((await api("comments", onLine("first", "First."))).body.error).toBeUndefined();
  expect(stored()).toMatchObject({ ticket: 7, threads: [{ id: "first" }] });
});

test("the routes have the token, the Origin check and their limits", async () => {
  const { cwd, start } = await reviewedRepository();
  const { api, origin, token } = await start();
  for (const route of ["comments", "comments/verdict", "comments/first/accept"]) {
    const post = async (headers) =>
      (await fetch(`${origin}/api/${route}`, { method: "POST", headers, body: "{}" })).status;
    expect(await post({})).toBe(401);
    expect(await post({ Authorization: `Bearer ${token}`, Origin: "http://example.com" })).toBe(
      403,
    );
  }
  expect(await api("comments", onLine("long", "x".repeat(20_001)))).toEqual({
    status: 400,
    body: { error: "A comment can have at most 20000 characters." },
  });
  expect((await api("comments", onLine("none", " "))).status).toBe(409);
  expect((await api("comments", onLine("break", "", { suggestion: ["a\n-b"] }))).status).toBe(400);
  expect((await api("comments", onLine("huge", "x".repeat(1024 * 1024)))).status).toBe(413);
  expect(readdirSync(join(cwd, "plans"))).toEqual(["p.mdx"]);
});

test("a reply reopens a resolved thread, once, and is delivered", async () => {
  const { start, run, stored } = await reviewedRepository();
  const { api } = await start();
  const resolve = { type: "resolve", id: "open-1", resolved: true };
  const reply = { type: "reply", id: "reply-1", thread: "open-1", text: "Not fixed." };
  for (const request of [onLine("open-1", "Why?"), resolve, reply]) await api("comments", request);
  expect((await run("comments", planPath)).stdout).toContain("> Not fixed.");
  for (const request of [resolve, reply]) await api("comments", request);
  expect(stored().threads[0].resolved).toBe(true);
});
