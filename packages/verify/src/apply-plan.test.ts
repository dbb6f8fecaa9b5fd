import { readPlanInHost } from "@plandiff/plan";
import { describe, expect, test } from "vitest";
import { codeDiff, lines, reader } from "../../../test/memory-repository.ts";
import { applyPlan } from "./apply-plan.ts";
import { withUnexpectedStates } from "./expected-state.ts";

async function verifyPlan(source, read, { expect, isExcluded = () => false } = {}) {
  const found = await applyPlan(readPlanInHost(source), read, { expect });
  return expect ? { ...found, problems: withUnexpectedStates(found, expect, isExcluded) } : found;
}

/** The states, then each problem as `rule@line`. */
async function verdict(plan, files, options = {}) {
  const { results, problems } = await verifyPlan(plan, reader(files), options);
  const found = problems.map(({ rule, place }) => `${rule}@${place.start.line}`);
  return [...results.map(({ state }) => state), ...found].join(" ");
}
const firstProblem = async (plan, files) => (await verifyPlan(plan, reader(files))).problems[0];

const edit = "@@ -2,3 +2,3 @@\n b\n-c\n+C\n d";
const gitHeader = (rest) => `diff --git a/f b/f\n${rest}`;
const rename = "diff --git a/e b/f\nrename from e\nrename to f";
const added = "--- /dev/null\n+++ b/f\n@@ -0,0 +1,2 @@\n+a\n+b";
const deleted = "--- a/f\n+++ /dev/null\n@@ -1,2 +0,0 @@\n-a\n-b";

describe("one diff", () => {
  test.each([
    ["an edit", edit, { f: lines("a b c d e") }, { f: lines("a b C d e") }],
    ["an edit to a CRLF file", edit, { f: "a\r\nb\r\nc\r\nd\r\n" }, { f: "a\r\nb\r\nC\r\nd\r\n" }],
    ["an unmarked missing newline", edit, { f: "a\nb\nc\nd" }, { f: "a\nb\nC\nd" }],
    ["an unshown BOM", "@@ -1 +1 @@\n-a\n+A", { f: "\ufeffa\n" }, { f: "\ufeffA\n" }],
    ["a removed BOM", "@@ -1 +1 @@\n-\ufeffa\n+a", { f: "\ufeffa\n" }, { f: "a\n" }],
    ["a change of line ending", "@@ -1 +1 @@\n-a\r\n+a", { f: "a\r\n" }, { f: "a\n" }],
    ["an added newline", "@@ -1 +1 @@\n-a\n\\ No newline\n+a", { f: "a" }, { f: "a\n" }],
    [
      "an edit to a Latin-1 file",
      "@@ -1 +1 @@\n-é\n+e",
      { f: Buffer.from("é\n", "latin1") },
      { f: "e\n" },
    ],
    ["lines added at the end", "@@ -1,2 +1,3 @@\n a\n a\n+a", { f: "a\na\n" }, { f: "a\na\na\n" }],
    [
      "lines removed at the end",
      "@@ -1,3 +1,2 @@\n a\n a\n-a",
      { f: "a\na\na\n" },
      { f: "a\na\n" },
    ],
    ["lines added at the top", "@@ -1 +1,2 @@\n+a\n b", { f: "b\n" }, { f: "a\nb\n" }],
    [
      "an addition with no context",
      "@@ -1,0 +2 @@\n+x",
      { f: lines("a b x") },
      { f: lines("a x b x") },
    ],
    ["a headerless edit", " b\n-c\n+C", { f: lines("a b c") }, { f: lines("a b C") }],
    ["a headerless addition", " b\n+c", { f: lines("a b z") }, { f: lines("a b c z") }],
    ["a new file", added, {}, { f: "a\nb\n" }],
    ["a new file with no preamble", "@@ -0,0 +1 @@\n+a", {}, { f: "a\n" }],
    ["a new file with no header", "+a", {}, { f: "a\n" }],
    ["an empty new file", gitHeader("new file mode 100644"), {}, { f: "" }],
    ["a deleted file", deleted, { f: "a\nb\n" }, {}],
    ["a rename", rename, { e: "a\n" }, { f: "a\n" }],
    ["a copy", rename.replaceAll("rename", "copy"), { e: "a\n" }, { e: "a\n", f: "a\n" }],
    [
      "a change of mode",
      gitHeader("old mode 100644\nnew mode 100755"),
      { f: "a\n" },
      { f: { text: "a\n", mode: "100755" } },
    ],
    [
      "a link's target",
      gitHeader("index 1..2 120000\n--- a/f\n+++ b/f\n@@ -1 +1 @@\n-a\n\\ x\n+../b\n\\ x"),
      { f: { link: "a" } },
      { f: { link: "../b" } },
    ],
  ])("%s is pending, then applied", async (_, diff, before, after) => {
    expect(await verdict(codeDiff("f", diff), before)).toBe("pending");
    expect(await verdict(codeDiff("f", diff), after)).toBe("applied");
  });

  test("an excerpt is applied wherever the hunks above it have moved it", async () => {
    const plan = codeDiff("f", "@@ -2,3 +4,3 @@\n b\n-c\n+C\n d");
    expect(await verdict(plan, { f: lines("x y a b C d") })).toBe("applied");
    expect(await verdict(plan, { f: lines("a b C d") })).toBe("applied");
  });

  test("a moved hunk is a warning with its offset", async () => {
    const files = { f: lines("x y a b c d") };
    expect(await verdict(codeDiff("f", edit), files)).toBe("pending moved-lines@4");
    expect((await firstProblem(codeDiff("f", edit), files)).message).toContain("offset +2");
  });

  test.each([
    ["a hunk that fits twice", "-c\n+C", lines("c x c"), "pending ambiguous-match@4"],
    ["both sides in the file", "-c\n+C", lines("c x C"), "pending ambiguous-match@1"],
    [
      "a removal that nothing proves",
      "@@ -2 +1,0 @@\n-x",
      lines("a b"),
      "applied ambiguous-match@4",
    ],
    ["a removal that has moved", "@@ -1 +0,0 @@\n-x", lines("a x"), "pending moved-lines@4"],
  ])("%s gets a warning", async (_, diff, f, expected) => {
    expect(await verdict(codeDiff("f", diff), { f })).toBe(expected);
  });
});

describe("a conflict", () => {
  test.each([
    [edit, lines("a b z d"), 6, "Found `c`, expected `z`, which `f` has at line 3"],
    [edit, lines("x x a b c z"), 8, "Found `d`, expected `z`, which `f` has at line 6"],
    [edit, lines("a b C z"), 8, "Found `d`, expected `z`, which `f` has at line 4"],
    [edit, lines("a b c"), 8, "expected nothing at line 4: `f` has 3 lines"],
    [edit, undefined, 1, "expected that file to exist"],
    [" a\n b\n c\n d\n-e\n+E", lines("a x b c d e"), 5, "Found `b`, expected `x`"],
    [added, lines("a z"), 8, "Found `b`, expected `z`"],
    [added, lines("a b c"), 1, "a new file of 2 lines, expected all 3"],
    [deleted, lines("a b c"), 1, "a deleted file of 2 lines, expected all 3"],
  ])("of %j with %j is at line %i", async (diff, f, line, message) => {
    expect(await verdict(codeDiff("f", diff), { f })).toBe(`conflict conflict@${line}`);
    expect((await firstProblem(codeDiff("f", diff), { f })).message).toContain(message);
  });

  test.each([
    [edit, "a\nb\nc  \nd\n", "trailing spaces"],
    [edit, "a\nb\n\tc\nd\n", "indentation"],
    ["@@ -1 +1 @@\n-a\n+A\n@@ -3 +3 @@\n-c\n+C", lines("A b c"), "applied, unlike others"],
  ])("of %j with %j names its cause", async (diff, f, hint) => {
    expect((await firstProblem(codeDiff("f", diff), { f })).hint).toContain(hint);
  });

  test("a rename may not overwrite a file", async () => {
    expect(await verdict(codeDiff("f", rename), { e: "a", f: "b" })).toBe("conflict conflict@1");
  });
});

describe("several diffs of one file", () => {
  const top = "@@ -1,2 +1,3 @@\n a\n+x\n b";
  test.each([
    ["independent", top, "@@ -4,3 +4,3 @@\n d\n-e\n+E\n f", "a x b c d E f"],
    ["numbered from the first", top, "@@ -5,3 +5,3 @@\n d\n-e\n+E\n f", "a x b c d E f"],
    ["building on each other", top, "@@ -1,3 +1,3 @@\n a\n-x\n+y\n b", "a y b c d e f"],
    ["sharing context", edit, "@@ -3,3 +3,3 @@\n c\n-d\n+D\n e", "a b C D e f"],
    [
      "undoing part of the first",
      "@@ -4,3 +4,2 @@\n d\n e\n-f",
      "@@ -4,2 +4,3 @@\n d\n e\n+x",
      "a b c d e x",
    ],
    [
      "sharing all their context",
      "@@ -2,3 +2,2 @@\n b\n-c\n d",
      "@@ -3,3 +3,3 @@\n c\n-d\n+D\n e",
      "a b D e f",
    ],
    ["sharing context, headerless", " b\n-c\n+C\n d", " c\n-d\n+D\n e", "a b C D e f"],
  ])("%s", async (_, first, second, after) => {
    const plan = codeDiff("f", first) + codeDiff("f", second);
    expect(await verdict(plan, { f: lines("a b c d e f") })).toBe("pending pending");
    expect(await verdict(plan, { f: lines(after) })).toBe("applied applied");
  });

  test("may be applied in part, in either order", async () => {
    const plan = codeDiff("f", top) + codeDiff("f", "@@ -4,3 +4,3 @@\n d\n-e\n+E\n f");
    expect(await verdict(plan, { f: lines("a x b c d e f") })).toBe("applied pending");
    expect(await verdict(plan, { f: lines("a b c d E f") })).toBe("pending applied");
  });

  test("may not change the same line in two ways", async () => {
    const plan = codeDiff("f", edit) + codeDiff("f", edit.replace("+C", "+Z"));
    expect(await verdict(plan, { f: lines("a b c d") })).toBe("pending conflict conflict@18");
  });

  test("follow a rename", async () => {
    const plan = codeDiff("f", rename) + codeDiff("f", edit);
    expect(await verdict(plan, { e: lines("a b c d") })).toBe("pending pending");
    expect(await verdict(plan, { f: lines("a b C d") })).toBe("applied applied");
  });

  test("that cancel out are in the state that is expected", async () => {
    const plan = codeDiff("f", added) + codeDiff("f", deleted);
    expect(await verdict(plan, {})).toBe("pending pending");
    expect(await verdict(plan, {}, { expect: "applied" })).toBe("applied applied");
  });
});

describe("a snippet", () => {
  const snippet = (attributes, body) =>
    `<CodeSnippet ${attributes}>\n\n\`\`\`\n${body}\n\`\`\`\n\n</CodeSnippet>\n\n`;
  test.each([
    ['file="f" startLine="2"', "b\nc", "applied"],
    ['file="f"', "b\nc", "applied"],
    ['file="f" startLine="1"', "b\nc", "applied moved-lines@1"],
    ['file="f" startLine="2"', "b\nz", "conflict conflict@5"],
    ['file="g"', "b", "conflict conflict@1"],
    ["", "z", ""],
  ])("with %j and %j is %j", async (attributes, body, expected) => {
    expect(await verdict(snippet(attributes, body), { f: lines("a b c d") })).toBe(expected);
  });

  test.each(["c", "C"])("may show %s, from before or after a diff of the plan", async (body) => {
    const plan = snippet('file="f" startLine="3"', body) + codeDiff("f", edit);
    expect(await verdict(plan, { f: lines("a b c d") }, { expect: "pending" })).toBe(
      "applied pending",
    );
    expect(await verdict(plan, { f: lines("a b C d") })).toBe("applied applied");
  });
});

describe("paths", () => {
  const files = {
    "src/é": lines("a b c d"),
    lib: { link: "src" },
    up: { link: "src/../.." },
    root: { link: "/etc" },
    loop: { link: "loop" },
    sub: { submodule: true },
    image: "\0",
  };
  test.each(["./src//é", "src/e\u0301"])("%s is found", async (path) => {
    expect(await verdict(codeDiff(path, edit), files)).toBe("pending");
  });
  test.each(["../f", "/f", "C:/f", "a/..\\..\\f", "up/f", "root/f", "loop", ".GIT/config"])(
    "%s is refused",
    async (path) => {
      expect(await verdict(codeDiff(path, edit), files)).toBe("conflict outside-repository@1");
    },
  );
  test.each(["lib/é", "lib/../src/é"])("%s names the file that really changes", async (path) => {
    expect(await verdict(codeDiff(path, edit), files)).toBe("pending misleading-path@1");
    expect((await firstProblem(codeDiff(path, edit), files)).message).toContain("expected `src/é`");
  });
  test("a backslash in a new file's path is named", async () => {
    const { message } = await firstProblem(codeDiff("src\\b", "@@ -0,0 +1 @@\n+a"), files);
    expect(message).toContain("expected `src/b`");
  });
  test("a folder is no file", async () => {
    expect(await verdict(codeDiff("src", edit), files)).toBe("conflict conflict@1");
  });
  test.each([
    ["image", "`image` is a binary file"],
    ["sub/f", "`sub` is a submodule"],
  ])("%s is skipped", async (path, reason) => {
    const { results, problems } = await verifyPlan(codeDiff(path, edit), reader(files));
    expect({ results, problems }).toMatchObject({
      results: [{ state: "skipped", reason }],
      problems: [],
    });
  });
});

test("an expected state fails any other, unless a skipped file is excluded", async () => {
  const plan = codeDiff("f", edit);
  const expectApplied = (f, isExcluded) => verdict(plan, { f }, { expect: "applied", isExcluded });
  expect(await expectApplied(lines("a b c d"), () => true)).toBe("pending unexpected-state@1");
  expect(await expectApplied("\0")).toBe("skipped unexpected-state@1");
  expect(await expectApplied("\0", () => true)).toBe("skipped");
});

test("an expected state is not met by a guess", async () => {
  expect(await verdict(codeDiff("f", "-c\n+C"), { f: lines("c x C") }, { expect: "applied" })).toBe(
    "applied ambiguous-match@1 unexpected-state@1",
  );
});
