import { readPlanInHost } from "@plandiff/plan";
import { planPatch } from "@plandiff/verify";
import { expect, test } from "vitest";
import { codeDiff, lines, reader } from "../../../../test/memory-repository.ts";
import { verifyAndFix } from "./verify-and-fix.ts";

const verifyPlan = (source, tree, options = {}) =>
  verifyAndFix(readPlanInHost(source), tree, options);

const planOf = (...diffs) => diffs.map((diff) => codeDiff("f", diff)).join("");
const verify = (plan, f) => verifyPlan(plan, reader({ f: lines(f) }));
const summary = ({ results, problems }) =>
  [
    ...results.map(({ state }) => state),
    ...problems.map(({ rule, place }) => `${rule}@${place.start.line}`),
  ].join(" ");

const edit = (ranges) => `@@ ${ranges} @@\n b\n-c\n+C\n d`;
const threeMore = "@@ -1,2 +1,5 @@\n t\n+1\n+2\n+3\n u";

test.each([
  ["both sides have moved", [edit("-2,3 +2,3")], "x x b C d y b c d"],
  ["its context is nearer than its new side", ["@@ -2 +2,2 @@\n }\n+n"], "x x a } b } n"],
  ["the line it removes is misquoted", [" a\n-typo"], "x a b"],
  ["that line is misquoted and has moved", ["@@ -1,2 +1 @@\n a\n-typo"], "x a b"],
  ["both numberings fit", [threeMore, edit("-6,3 +6,3")], "t u b c d b c d"],
  ["only a hunk with context can move", ["@@ -1 +1 @@\n-a\n+A\n@@ -3,0 +4 @@\n+n"], "x x a b c d"],
])("a diff is neither renumbered nor patched where %s", async (_, diffs, f) => {
  const { results, problems, repairs } = await verify(planOf(...diffs), f);
  expect(results.at(-1)).toMatchObject({ guessed: true });
  expect(problems.map(({ rule }) => rule)).toContain("ambiguous-match");
  expect(repairs).toEqual([]);
  const { patch } = await planPatch(readPlanInHost(planOf(...diffs)), reader({ f: lines(f) }));
  expect(patch).toBeUndefined();
});

test.each([
  [[threeMore, edit("-6,3 +9,3")], "t u b c d b c d", "t 1 2 3 u b c d b C d"],
  [["@@ -1,0 +2,2 @@\n+x\n+y", "@@ -4,0 +7 @@\n+z"], "a b c d e", "a x y b c d z e"],
])("one diff split into %j keeps its meaning", async (diffs, before, after) => {
  const verification = await verify(planOf(...diffs), before);
  expect(summary(verification)).toBe("pending pending");
  expect(verification.after.get("f")?.lines.map(({ text }) => text)).toEqual(after.split(" "));
  expect(summary(await verify(planOf(...diffs), after))).toBe("applied applied");
});

test("a twin does not stand in for a hunk that was left out", async () => {
  const plan = planOf(`@@ -1 +1 @@\n-a\n+A\n${edit("-3,3 +3,3")}`);
  const read = reader({ f: lines("A q b c d z b C d") });
  expect(summary(await verifyPlan(plan, read, { expect: "applied" }))).toBe("conflict conflict@10");
});

test("a new file is not blamed for what a later diff did to it", async () => {
  const plan = planOf("@@ -0,0 +1,4 @@\n+b\n+c\n+d\n+e", edit("-1,3 +1,3"));
  const verification = await verify(plan, "b C d Z");
  expect(summary(verification)).toBe("conflict applied conflict@8");
  expect(verification.problems[0]?.message).toContain("`Z`, which `f` before the diffs below has");
});

test.each([
  ["", "a Z", "conflict conflict@6"],
  ["", "a b Z", "conflict conflict@1"],
  ["--- a/f\n+++ b/f\n", "Z", "pending"],
])("lines from nothing, under %j, with %j are %j", async (preamble, f, expected) => {
  expect(summary(await verify(planOf(`${preamble}@@ -0,0 +1,2 @@\n+a\n+b`), f))).toBe(expected);
});

test("a new file may start at old line 1", async () => {
  const plan = planOf("--- /dev/null\n+++ b/f\n@@ -1,0 +1 @@\n+a");
  expect(summary(await verifyPlan(plan, reader({})))).toBe("pending");
});

test("a new file cannot lie below a file that stays", async () => {
  const plan = codeDiff("f/g", "@@ -0,0 +1 @@\n+a");
  expect(summary(await verify(plan, "a"))).toBe("conflict conflict@1");
  const deletion = planOf("--- a/f\n+++ /dev/null\n@@ -1 +0,0 @@\n-a");
  expect(summary(await verify(plan + deletion, "a"))).toBe("pending pending");
});
