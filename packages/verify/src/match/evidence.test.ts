import { readPlanInHost } from "@plandiff/plan";
import { expect, test } from "vitest";
import { codeDiff, lines, reader } from "../../../../test/memory-repository.ts";
import { applyPlan } from "../apply-plan.ts";

const compare = (diff, f) => applyPlan(readPlanInHost(codeDiff("f", diff)), reader({ f }));
async function verdict(diff, f) {
  const { results, problems, steps } = await compare(diff, f);
  const rules = problems.map(({ rule }) => rule).filter((rule) => rule !== "hunk-header");
  const places = results[0].guessed ? [] : (steps[0].match?.places ?? []);
  return [results[0].state, ...places.map(({ at }) => at + 1), ...rules].join(" ");
}

const save = "  def save():\n";
const classes = (user, order) => `class User:\n${save}${user}class Order:\n${save}${order}`;
const [check, put] = ["    check()\n", "    put()\n"];
const addCheck = (header) => `${header}\n ${save}+${check}`.trimEnd();

test.each([
  ["@@ ... @@ class Order:", classes(check + put, put), "pending 6"],
  ["@@ ... @@ class Order", classes(put, put), "pending 5"],
  ["@@ ... @@ class Order:", classes(check + put, check + put), "applied 6"],
  ["@@ ... @@", classes(check + put, put), "pending ambiguous-match"],
  ["@@ ... @@ add a check", classes(put, put), "pending ambiguous-match"],
  ["@@ -2 +2,2 @@ class Order:", classes(put, put), "pending ambiguous-match"],
  ["@@ -2 +2,2 @@ class User:", classes(put, put), "pending 2"],
  ["@@ ... @@ class Order:", `class User:\n${save}${put}class Order:\n`, "pending ambiguous-match"],
])("the section of %s in %j gives %s", async (header, f, expected) => {
  expect(await verdict(addCheck(header), f)).toBe(expected);
});

test("a section may be named without its modifiers", async () => {
  const f = (a, b) => `export function a() {\n  ${a}\n}\nexport async function b() {\n  ${b}\n}\n`;
  const diff = "@@ ... @@ function b\n-  x\n+  y";
  expect(await verdict(diff, f("x", "x"))).toBe("pending 5");
  expect(await verdict(diff, f("x", "z"))).toBe("pending ambiguous-match");
});

test("a heading's section runs to the next heading like it", async () => {
  const f = "## A\n\nText\nx\n\n## B\n\nText\n### C\nx\n";
  expect(await verdict("@@ ... @@ ## B\n-x\n+y", f)).toBe("pending 10");
});

test("a number is no evidence once another hunk has proved to be off", async () => {
  const diff = "@@ -1,2 +1,2 @@\n title\n-old\n+new\n@@ -6 +6,2 @@\n flush\n+end";
  expect(await verdict(diff, lines("title old a b c flush d flush e"))).toBe("pending 1 6");
  expect(await verdict(diff, lines("a b title old c flush d flush e"))).toBe(
    "pending moved-lines ambiguous-match",
  );
});

test.each([
  ["- dump();", "a\n  dump();\nb\n"],
  ["@@ -9 +8,0 @@\n-dump( );", "a\nb\nc\nd\ne\nf\ng\nh\ni\ndump();\n"],
  ["-dump();\n+log();", "log();\n\tdump();\n"],
])("the lines of %j are not removed while they are in %j", async (diff, f) => {
  expect(await verdict(diff, f)).toBe("conflict conflict");
});

test("a change of white space alone is applied", async () => {
  expect(await verdict("-a\n+  a", "x\n  a\n")).toBe("applied 2");
});

test("each hunk's conflict is reported", async () => {
  const diff = "@@ -1,2 +1,2 @@\n a\n-B\n+2\n@@ -4 +4 @@\n-d\n+4\n@@ -6,2 +6,2 @@\n f\n-G\n+7";
  const { problems } = await compare(diff, lines("a b c d e f g"));
  expect(problems.map(({ fenceLine }) => fenceLine)).toEqual([3, 10]);
});

test.each([
  ["-Call the helper twice.\n+Call it once.", "# Title\n\nWords.\n", "nothing resembles this"],
  [" }\n-stop();\n+go();", "a\n}\nb\n", "nothing resembles this"],
  ["-const limit = 2;\n+x", "a\nconst limit = 1;\n", "expected `const limit = 1;`"],
  [" top\n a\n-b\n+B", "a\nb\n", "expected nothing above line 1"],
])("the conflict of %j with %j says %j", async (diff, f, message) => {
  expect((await compare(diff, f)).problems[0].message).toContain(message);
});

test("a file that is not UTF-8 is named in a conflict, and warned of for new text", async () => {
  const f = Buffer.from("5 \x80\nq\n", "latin1");
  expect((await compare(" 5 €\n-q\n+r", f)).problems[0].hint).toContain("not UTF-8");
  expect(await verdict("-q\n+°", f)).toBe("pending 2 file-encoding");
});

async function states(files, ...diffs) {
  const plan = readPlanInHost(diffs.map(([file, diff]) => codeDiff(file, diff)).join(""));
  const { results, problems } = await applyPlan(plan, reader(files));
  return [...results.map(({ state }) => state), ...problems.map(({ rule }) => rule)].join(" ");
}

test.each([
  ["@@ -2 +2 @@\n-b\n+B", "@@ -1,4 +1,4 @@\n a\n b\n c\n-d\n+D", "z b c d"],
  [" a\n-b\n+B\n c", " b\n c\n-d\n+D", "a b c z c d"],
])("context that %j changes is still checked for %j", async (first, second, misquoted) => {
  const run = (f) => states({ f: lines(f) }, ["f", first], ["f", second]);
  expect(await run("a b c d")).toBe("pending pending");
  expect(await run("a B c d")).toBe("applied pending");
  expect(await run("a B c D")).toBe("applied applied");
  expect(await run(misquoted)).toBe("pending conflict conflict");
});

test("a diff with no header moves the lines that a later one numbers", async () => {
  const run = (f) =>
    states({ f: lines(f) }, ["f", " top\n+1\n+2\n a"], ["f", "@@ -5 +5 @@\n-x\n+y"]);
  expect(await run("top a z b x c")).toBe("pending pending");
  expect(await run("top a x b x c")).toBe("pending pending ambiguous-match");
});

test("a path cannot end up as both a file and a folder", async () => {
  const [create, edit] = ["@@ -0,0 +1 @@\n+a", "@@ -1 +1 @@\n-a\n+b"];
  const refused = "pending conflict conflict";
  expect(await states({}, ["d", create], ["d/f", create])).toBe(refused);
  expect(await states({ d: "a\n" }, ["d", edit], ["d/f", create])).toBe(refused);
  expect(await states({ "d/f": "a\n" }, ["d/f", edit], ["d", create])).toBe(refused);
});
