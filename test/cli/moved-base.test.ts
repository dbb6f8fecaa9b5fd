import { expect, test } from "vitest";
import { lines } from "../memory-repository.ts";
import { runInProcess } from "./run-in-process.ts";
import { commit, git, planFor, tempRepository, write } from "./verify-setup.ts";

const before = lines("one two three four five six seven eight");
const after = before.replace("two", "2");
const plan = planFor("a", "@@ -1,3 +1,3 @@\n one\n-two\n+2\n three\n");
const gate = ["gate", "--since", "trunk"];
const verify = ["verify", "--expect", "applied", "--since", "trunk", "plans/p.mdx"];

/** A branch with some work, which lacks the commit that trunk has gained since. */
async function behind(work, onTrunk, remove?) {
  const cwd = await tempRepository({ a: before, "old/b": "b\n", "plans/p.mdx": plan });
  git(cwd, ["checkout", "-qb", "trunk"]);
  if (remove) git(cwd, ["rm", "-q", remove]);
  write(cwd, onTrunk);
  commit(cwd);
  git(cwd, ["checkout", "-qb", "work", "base"]);
  write(cwd, work);
  return { cwd, run: (args) => runInProcess(args, { cwd }) };
}

test.each([
  ["adds a file in a new folder", { "new/c": "c\n" }],
  ["changes another file", { "old/b": "B\n" }],
  ["replaces a folder with a file", { old: "now a file\n" }, "old/b"],
  ["changes another line of the planned file", { a: before.replace("eight", "8") }],
])("honest work passes when the base %s", async (_name, onTrunk, remove?) => {
  const { cwd, run } = await behind({ a: after }, onTrunk, remove);
  expect(await run(gate)).toMatchObject({
    code: 0,
    stdout: expect.stringContaining("implemented"),
  });
  commit(cwd);
  for (const args of [gate, verify, [...verify, "--ref", "work"]])
    expect(await run(args)).toMatchObject({ code: 0, stderr: "" });
});

test.each([
  ["in a file that the base has changed too", { a: after.replace("five", "5") }, "+5"],
  ["in another file", { a: after, "old/b": "extra\n" }, "+extra"],
])("an unplanned change %s still fails, alone", async (_name, work, line) => {
  const { run } = await behind(work, { a: before.replace("eight", "8"), c: "c\n" });
  for (const args of [gate, verify]) {
    const { code, stdout } = await run([...args, "--format", "json"]);
    expect(code).toBe(1);
    expect(JSON.parse(stdout).problems).toMatchObject([{ rule: "unplanned-change" }]);
    expect(stdout).toContain(line);
  }
});

test("a request for changes that only the base has counts", async () => {
  const verdict = {
    id: "v",
    verdict: "changes-requested",
    author: "R",
    time: "2026-01-01T00:00:00Z",
    base: null,
    comment: "",
    text: plan.split("\n"),
  };
  const review = JSON.stringify({ schemaVersion: 1, threads: [], verdicts: [verdict] });
  const { run } = await behind({ a: after }, { "plans/p.review.json": review });
  expect(await run(gate)).toMatchObject({
    code: 1,
    stdout: expect.stringContaining("not-approved"),
  });
  expect(await run(verify)).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("has changed plans/p.review.json"),
  });
});

test("verify does not hold the work to a plan that the base has since changed", async () => {
  const { run } = await behind({ a: after }, { "plans/p.mdx": plan.replace("+2", "+II") });
  expect(await run(verify)).toMatchObject({
    code: 2,
    stderr: "error: trunk has moved on, and has changed plans/p.mdx. Merge trunk first.\n",
  });
});

test.each([
  ["the same line", { a: before.replace("two", "deux") }, undefined],
  ["a deletion", { c: "c\n" }, "a"],
])("a conflict over %s is named", async (_name, onTrunk, remove) => {
  const { run } = await behind({ a: after }, onTrunk, remove);
  expect(await run(gate)).toMatchObject({
    code: 2,
    stderr: "error: trunk has moved on, and conflicts with your changes in a. Merge trunk first.\n",
  });
});

test("a merge that is resolved but not yet committed is taken as it is", async () => {
  const { cwd, run } = await behind({ a: after }, { a: before.replace("three", "3") });
  commit(cwd);
  expect((await run(gate)).code).toBe(2);
  git(cwd, ["merge", "--no-commit", "--strategy=ours", "trunk"]);
  write(cwd, { a: after.replace("three", "3") });
  expect(await run(gate)).toMatchObject({
    code: 0,
    stdout: expect.stringContaining("implemented"),
  });
});

async function expectUnplanned(run, args, path) {
  const { code, stdout } = await run([...args, "--format", "json"]);
  expect(code).toBe(1);
  expect(JSON.parse(stdout).problems).toMatchObject([{ rule: "unplanned-change" }]);
  expect(stdout).toContain(`--- a/${path}`);
}

const merge = (cwd, ...args) =>
  git(cwd, ["-c", "user.name=t", "-c", "user.email=t@example.invalid", "merge", "-q", ...args]);

test.each(["ours", "theirs"])(
  "after the branches have merged each other, deleting %s is seen",
  async (path) => {
    const { cwd, run } = await behind({ ours: "ours\n" }, { theirs: "theirs\n" });
    commit(cwd);
    merge(cwd, "--no-edit", "trunk");
    git(cwd, ["checkout", "-q", "trunk"]);
    merge(cwd, "--no-edit", "work^");
    git(cwd, ["checkout", "-q", "work"]);
    write(cwd, { a: after });
    expect((await run(gate)).code).toBe(0);
    git(cwd, ["rm", "-q", path]);
    await expectUnplanned(run, gate, path);
  },
);

test("undoing what an uncommitted merge brought is seen once the base has moved again", async () => {
  const { cwd, run } = await behind({ a: after }, { c: "c\n" });
  commit(cwd);
  git(cwd, ["checkout", "-q", "trunk"]);
  write(cwd, { d: "d\n" });
  commit(cwd);
  git(cwd, ["checkout", "-q", "work"]);
  merge(cwd, "--no-commit", "trunk^");
  expect((await run(gate)).code).toBe(0);
  git(cwd, ["rm", "-qf", "c"]);
  await expectUnplanned(run, gate, "c");
});

test("a base that is given by its id is merged only while a branch has it", async () => {
  const { cwd, run } = await behind({ a: after }, { c: "c\n" });
  const args = verify.with(4, String(git(cwd, ["rev-parse", "trunk"])).trim());
  expect((await run(args)).code).toBe(0);
  git(cwd, ["branch", "-qD", "trunk"]);
  await expectUnplanned(run, args, "c");
});

test("work on a file that the base has renamed is followed", async () => {
  const { cwd, run } = await behind({ a: after }, { "new/a": before }, "a");
  expect(await run(gate)).toMatchObject({
    code: 0,
    stdout: expect.stringContaining("implemented"),
  });
  write(cwd, { a: after.replace("eight", "8") });
  await expectUnplanned(run, gate, "new/a");
});

test("the base's edit of a file that the work has renamed is kept", async () => {
  const { cwd, run } = await behind({ a: after, "new/b": "b\n" }, { "old/b": "b\nc\n" });
  git(cwd, ["rm", "-q", "old/b"]);
  expect(await run([...gate, "--exclude", "b"])).toMatchObject({
    code: 0,
    stdout: expect.stringContaining("renamed from old/b, +0 -0"),
  });
});

test.each([
  ["deleted", {}],
  ["renamed otherwise", { "other/b": "b\n" }],
])("a file that the base has renamed and the work has %s conflicts", async (_name, work) => {
  const { cwd, run } = await behind({ a: after, ...work }, { "new/b": "b\n" }, "old/b");
  git(cwd, ["rm", "-q", "old/b"]);
  expect(await run(gate)).toMatchObject({ code: 2, stderr: expect.stringContaining("in old/b.") });
});
