import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { onLine, planPath, planText, reviewedRepository } from "./review-comments-setup.ts";
import { startReview } from "./review-server.ts";
import { tempFolder } from "./run-cli.ts";
import { noPoll } from "./start-server.ts";
import { after, before, git, tempRepository, write } from "./verify-setup.ts";

/** A repository with an uncommitted change. Each `visit` is one run of its review. */
async function changed(...flags: string[]) {
  const cwd = await tempRepository({ a: before, "sub/b": "b\n" });
  git(cwd, ["branch", "--move", "--force", "trunk"]);
  write(cwd, { a: after });
  const env = { HOME: await tempFolder() };
  const visit = async ({ comment = "", verdict = "", folder = "" } = {}) => {
    const { api, origin, stop } = await startReview(flags, {
      cwd: join(cwd, folder),
      env,
      ...noPoll,
    });
    if (comment) await api("comments", onLine(comment, comment));
    const { revision } = (await api("comments")).body;
    if (verdict) await api("comments/verdict", { id: verdict, verdict, comment: "", revision });
    const { file, fileKey, threads, verdicts } = (await api("comments")).body;
    const { stderr } = await stop();
    return { origin, file, fileKey, stderr, said: [...threads, ...verdicts].map(({ id }) => id) };
  };
  return { cwd, visit, run: (command: string) => git(cwd, command.split(" ")) };
}

test("a review, and the place of its drafts, follow a new branch and a start from a subfolder", async () => {
  const { visit, run } = await changed();
  const opened = await visit();
  run("switch --create first");
  const first = await visit({ comment: "open-1", verdict: "approved", folder: "sub" });
  expect(first).toEqual({ ...opened, said: ["open-1", "approved"] });
  run("switch --create second");
  run("branch --move third");
  expect(await visit()).toEqual(first);
});

test("a branch keeps its review through a commit, and another branch has its own", async () => {
  const { cwd, visit, run } = await changed("--base", "trunk");
  const first = await visit({ comment: "open-1", verdict: "approved" });
  run("switch --create one");
  run("commit --all --message=One");
  expect(await visit()).toEqual(first);
  run("switch trunk");
  run("switch --create two");
  write(cwd, { a: "other\n" });
  expect((await visit()).said).toEqual([]);
  run("switch --discard-changes one");
  expect(await visit()).toEqual(first);
});

test("a review ends when its approved change is committed, and stays in its file", async () => {
  const { cwd, visit, run } = await changed();
  const first = await visit({ comment: "open-1", verdict: "approved" });
  run("commit --allow-empty --message=Other");
  expect(await visit()).toEqual(first);

  const review = JSON.parse(readFileSync(first.file, "utf8"));
  review.threads.push({ ...review.threads[0], id: "later", time: "2999-01-01T00:00:00Z" });
  writeFileSync(first.file, JSON.stringify(review));
  run("commit --all --message=Approved");
  write(cwd, { a: `zero\n${after}` });
  const next = await visit({ verdict: "changes-requested" });
  expect(next.said).toEqual(["later", "changes-requested"]);
  expect(next.stderr).toContain(first.file);
  expect(JSON.parse(readFileSync(first.file, "utf8"))).toEqual(review);

  run("commit --all --message=Unapproved");
  expect(await visit()).toEqual({ ...next, stderr: "" });
});

test("no review file is made while its plan is gone, or has a twin", async () => {
  const { cwd, start, run, reviewFile, stored } = await reviewedRepository();
  const { api } = await start();
  const send = () => api("comments", onLine("open-1", "Why?"));
  rmSync(join(cwd, planPath));
  expect(await send()).toMatchObject({
    status: 503,
    body: { error: expect.stringContaining("is gone") },
  });

  write(cwd, { [planPath]: planText, "plans/p.md": "Another plan.\n" });
  const refusal = expect.stringContaining("would share their comments");
  expect(await send()).toMatchObject({ status: 503, body: { error: refusal } });
  for (const args of [
    ["comments", "plans/p.md"],
    ["review", "--no-open", planPath],
  ])
    expect(await run(...args)).toMatchObject({ code: 2, stderr: refusal });
  expect(existsSync(reviewFile)).toBe(false);

  rmSync(join(cwd, "plans/p.md"));
  await send();
  expect(stored().threads).toHaveLength(1);
});
