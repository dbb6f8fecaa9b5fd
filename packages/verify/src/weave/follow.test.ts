import { readPlan } from "@plandiff/plan";
import fc from "fast-check";
import { expect, test } from "vitest";
import { edited, planOfEdits, someEdits, someLines } from "../../../../test/edited-files.ts";
import { codeDiff, lines, reader } from "../../../../test/memory-repository.ts";
import { seed } from "../../../../test/seed.ts";
import { applyPlan } from "../apply-plan.ts";
import { bytesOf } from "../files/text-file.ts";
import { follow, stepsIn } from "./follow.ts";
import { versionWith } from "./weave.ts";

/** The state of each diff in the code. It also checks that the landed ones give that code. */
async function statesOf(source, from, code, prefer) {
  const { weaves, steps } = await applyPlan(await readPlan(source), reader(from));
  const files = await follow(weaves(), reader(code), { prefer });
  for (const file of files.filter((each) => stepsIn(each, "overwritten").length === 0)) {
    const made = versionWith(file.weave, stepsIn(file, "landed")).file;
    expect(made && bytesOf(made).toString()).toBe(
      code[file.code.path]?.text ?? code[file.code.path],
    );
  }
  const progress = new Map(files.flatMap((file) => [...file.progress]));
  return steps.map((step) => progress.get(step)?.state).join(" ");
}

const planOf = (...diffs) => diffs.map((diff) => codeDiff("f", diff)).join("");
const added = "--- /dev/null\n+++ b/f\n@@ -0,0 +1 @@\n+a";

test.each([
  [
    "an addition below one that starts alike",
    "a z",
    [" a\n+{\n+b\n+}\n z"],
    "a { c } { b } z",
    "landed",
  ],
  [
    "an addition above one that ends alike",
    "a z",
    [" a\n+{\n+b\n+}\n z"],
    "a { b } { c } z",
    "landed",
  ],
  ["an addition with a line more inside", "a z", [" a\n+b\n+c\n z"], "a b x c z", "overwritten"],
  ["a removal that is only indented", "a b c z", [" b\n-c\n z"], "a \tc z", "overwritten"],
  [
    "diffs that undo each other",
    "a m z",
    ["+x\n a\n m\n+y\n z", "-x\n a"],
    "a m y z",
    "landed landed",
  ],
  [
    "a line that a later diff is yet to remove",
    "a m z",
    ["+x\n a\n m\n+y\n z", "-x\n-a\n+a\n m\n y\n-z"],
    "a m y z",
    "pending pending",
  ],
])("follows %s", async (_, from, diffs, code, states) => {
  expect(await statesOf(planOf(...diffs), { f: lines(from) }, { f: lines(code) })).toBe(states);
});

test.each([
  [
    "a new file without its mode",
    undefined,
    `diff --git a/f b/f\nnew file mode 100755\n${added}`,
    "a\n",
    "overwritten",
  ],
  [
    "a new file with another ending",
    undefined,
    `${added}\n\\ No newline at end of file`,
    "a\n",
    "overwritten",
  ],
  [
    "a deleted file that is no longer empty",
    "",
    "diff --git a/f b/f\ndeleted file mode 100644",
    "a\n",
    "overwritten",
  ],
  [
    "new line endings that are not made",
    "a\r\nb\r\n",
    "@@ -1,2 +1,2 @@\n-a\r\n-b\r\n+a\n+b",
    "a\r\nb\r\nc\r\n",
    "pending",
  ],
  [
    "new line endings that are made",
    "a\r\nb\r\n",
    "@@ -1,2 +1,2 @@\n-a\r\n-b\r\n+a\n+b",
    "a\nb\nc\n",
    "landed",
  ],
])("follows %s", async (_, from, diff, code, state) => {
  for (const prefer of ["pending", "landed"]) {
    expect(await statesOf(planOf(diff), { f: from }, { f: code }, prefer)).toBe(state);
  }
});

test("two files that swap their paths are told apart by their lines", async () => {
  const move = (from, to) =>
    codeDiff(to, `diff --git a/${from} b/${to}\nrename from ${from}\nrename to ${to}`);
  const plan = move("a", "t") + move("b", "a") + move("t", "b");
  const [a, b, more] = ["1 2 3", "7 8 9", "1 2 3 4"].map(lines);
  expect(await statesOf(plan, { a, b }, { a: more, b })).toBe("pending pending pending");
  expect(await statesOf(plan, { a, b }, { a: b, b: more })).toBe("landed landed landed");
});

test("whatever else the code does, the landed diffs give it, and the plan's own result has all landed", async () => {
  const rounds = fc.array(someEdits, { minLength: 1, maxLength: 3 });
  const cases = fc.tuple(someLines, rounds, someEdits, fc.nat(3));
  for (const [base, steps, edits, done] of fc.sample(cases, { seed, numRuns: 200 })) {
    const { source, lines: planned } = planOfEdits("f", base, steps);
    const from = { f: base.join("") };
    const code = edited(steps.slice(0, done).reduce(edited, base), edits);
    await statesOf(source, from, { f: code.join("") });
    const states = await statesOf(source, from, { f: planned.join("") }, "landed");
    expect(states).not.toMatch(/pending|overwritten/);
  }
});
