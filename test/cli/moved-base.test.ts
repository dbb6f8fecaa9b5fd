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
