import { readPlan } from "@plandiff/plan";
import { bytesOf } from "@plandiff/verify";
import { describe, expect, test } from "vitest";
import { codeDiff, lines, reader } from "../../../../test/memory-repository.ts";
import { verifyAndFix } from "./verify-and-fix.ts";

async function fix(source, files) {
  const run = async (text) => verifyAndFix(await readPlan(text), reader(files), {}, true);
  const found = await run(source);
  expect((await run(found.plan.source)).fixes).toEqual([]);
  const file = found.after.get("f");
  return {
    ...found,
    text: found.plan.source,
    rules: found.problems.map(({ rule }) => rule),
    result: file && bytesOf(file).toString(),
  };
}
const rows = (text) => text.replaceAll("|", "\n");
const fixDiff = (diff, f, notes) => fix(codeDiff("f", rows(diff), notes), { f: rows(f) });

const words = "one|two|three|four|five|six|seven|eight|nine|ten|";
const store = "class A {|  a() {|    x();|    y();|  }|}|";
const storeWith = (line) => store.replace("x();|", `x();|${line}|`);

describe("one run repairs", () => {
  test.each([
    [
      "misquoted context around lines that move",
      "@@ ... @@| a()| end()|-moved();| b()|@@ ... @@| end()|+moved();| c()",
      "a();|end();|moved();|b();|end();|c();|",
      "a();|end();|b();|end();|moved();|c();|",
    ],
    ["unmarked context", "class A {|  a() {|-    x();|+    z();", store, store.replace("x", "z")],
    [
      "unmarked context around an addition",
      "    x();|+    z();|    y();",
      store,
      storeWith("    z();"),
    ],
    [
      "markers in place of a space",
      "  a() {|-   x();|+   z();|    y();",
      store,
      store.replace("x", "z"),
    ],
    ["a space after each marker", "      x();|+     z();|      y();", store, storeWith("    z();")],
    [
      "a space after the signs alone",
      "   a() {|-     x();|+     z();",
      store,
      store.replace("x", "z"),
    ],
    [
      "no markers and a space after the sign",
      "    x();|+     z();|    y();",
      store,
      storeWith("    z();"),
    ],
    [
      "a hunk that lost its indentation",
      " a() {|   x();|+  z();|   y();",
      store,
      storeWith("    z();"),
    ],
    ["a hunk with too much", "-\t\ta|+\t\tb|+|+\t\t\tc| \t\td", "\ta|\td|", "\tb||\t\tc|\td|"],
    ["a comment that lost its one space", " * a|+* b| */", "/**| * a| */|", "/**| * a| * b| */|"],
    ["prose that lines up with a comment's stars", "/**|+ b| */", "/**| */|", "/**| b| */|"],
    [
      "a line as deep as the odd one that it replaces",
      "  /*|-  */|+  x */|  a",
      "/*| */|a|",
      "/*| x */|a|",
    ],
    ["a list under unmarked prose", "Text|+* item", "Text|", "Text|* item|"],
    ["spaces for one tab", "-    a|+    b", "\ta|", "\tb|"],
    ["misquoted context", ' a("x")|-b;|+c;|  d( );', "a('x');|b;|d();|", "a('x');|c;|d();|"],
    ["trailing space on a removed line", " a|-b |+c", "a|b|", "a|c|"],
    ["counts and a last empty line", "@@ -1,5 +1,4 @@| a|-b|+c|", "a|b||d|", "a|c||d|"],
    ["an empty line among added ones", " a|+x||+y| b", "a|b|", "a|x||y|b|"],
    [
      "a header of words",
      "@@ def b():|-  x|+  y",
      "def a():|  x|def b():|  x|",
      "def a():|  x|def b():|  y|",
    ],
    [
      "context above an elision",
      "def b():|...|-  x|+  y",
      "def a():|  x|def b():|  x|def c():|  x|",
      "def a():|  x|def b():|  y|def c():|  x|",
    ],
    ["twins that the numbers tell apart", "@@ -3,2 +3,2 @@|  a|- b|+ c", "a|b|a|b|", "a|b|a|c|"],
    [
      "hunks that are out of order",
      "@@ ... @@| eight|-nine|+9|@@ ... @@| one|-two|+2",
      words,
      words.replace("two", "2").replace("nine", "9"),
    ],
    [
      "hunks that share context",
      "@@ -1,3 +1,3 @@| one|-two|+2| three|@@ -3,3 +3,3 @@| three|-four|+4| five",
      words,
      words.replace("two", "2").replace("four", "4"),
    ],
    [
      "hunks that quote each other's removed lines",
      "@@ ... @@| two|-three|+3| four|@@ ... @@| one|-two|+2| three| four| five",
      words,
      words.replace("two|three", "2|3"),
    ],
    [
      "an addition at the end of an elided block",
      " class A {|   a() {|     // ...|+    z();|   }| }",
      store,
      store.replace("y();", "y();|    z();"),
    ],
    ["a file with CRLF", "a|-b|+c", "a\r|b\r|", "a\r|c\r|"],
    ["a line that closes the fence", "  '''|- b|+ c", "```|b|", "```|c|"],
  ])("%s", async (_, diff, before, after) => {
    expect(await fixDiff(diff, before)).toMatchObject({ rules: [], result: rows(after) });
  });

  test.each([
    "...",
    " ...",
    " …",
    " // ... existing code ...",
    "# rest of the file",
    " {/* ... */}",
  ])("%j between context lines", async (elision) => {
    const diff = `@@ ... @@|${elision}| one|-two|+2||${elision}| eight|-nine|+9|${elision}| ten`;
    const { rules, result, plan } = await fixDiff(diff, words);
    expect([rules, result]).toEqual([[], rows(words.replace("two", "2").replace("nine", "9"))]);
    expect(plan.blocks[0].diff.hunks.map(({ header }) => header.oldStart)).toEqual([1, 8]);
  });

  test.each(["", "|@@ ... @@", "|@@ ... @@|-..."])("a deletion that ends in %j", async (end) => {
    const { rules, result, text } = await fixDiff(`--- a/f|+++ /dev/null${end}`, "a|b|");
    expect([rules, result]).toEqual([[], undefined]);
    expect(text).toContain("/dev/null\n@@ -1,2 +0,0 @@\n-a\n-b\n```");
  });

  test("an empty line in a new file", async () => {
    expect(await fix(codeDiff("f", "+a\n\n+b"), {})).toMatchObject({
      rules: [],
      result: "a\n\nb\n",
    });
  });

  test("diffs that build on each other", async () => {
    const source = codeDiff("f", "one\n-two\n+2\n+2b") + codeDiff("f", "2\n-2b\n+2c\nthree");
    const { rules, result } = await fix(source, { f: lines("one two three") });
    expect([rules, result]).toEqual([[], lines("one 2 2c three")]);
  });

  test.each(["@@ -1,2 +1,2 @@\n one\n-two\n+2", "one\n- two\n+ 2"])(
    "a copy of the original, after a diff of it: %j",
    async (hunk) => {
      const source =
        codeDiff("g", "@@ -1,2 +1,3 @@\n+zero\n one\n two") +
        codeDiff(
          "f",
          `diff --git a/g b/f\ncopy from g\ncopy to f\n--- a/g\n+++ b/f\n${hunk.startsWith("@@") ? "" : "@@ ... @@\n"}${hunk}`,
        );
      const { rules, result, after } = await fix(source, { g: lines("one two") });
      expect([rules, result]).toEqual([[], lines("one 2")]);
      expect(bytesOf(after.get("g")).toString()).toBe(lines("zero one two"));
    },
  );

  test("context that is too thin once the diff is applied", async () => {
    const note = '<Annotation lines="5" side="old">Gone.</Annotation>\n\n';
    const { text, result } = await fixDiff("@@ -5 +4,0 @@|-five", words, note);
    expect(text).toContain(
      rows(`@@ -2,7 +2,6 @@| two| three| four|-five| six| seven| eight|\`\`\``),
    );
    expect(text).toContain(note);
    const later = await verifyAndFix(await readPlan(text), reader({ f: result }), {});
    expect([later.problems, later.results[0].state]).toEqual([[], "applied"]);
  });

  test("and says what it did", async () => {
    const { fixes } = await fixDiff('one|-two|+2|...| "nine"|+9b', words.replace("nine", "'nine'"));
    expect(fixes.map(({ summary }) => summary)).toEqual([
      "Gave 1 line a marker, took 1 misquoted line from the file, left out 1 line that no hunk needs and numbered 2 hunks by the code.",
    ]);
  });

  test("and moves annotations with their lines", async () => {
    const notes = '<Annotation lines="21">New.</Annotation>\n\n';
    const { rules, text } = await fixDiff("@@ -20,2 +20,2 @@|  four|- five|+ 5", words, notes);
    expect([rules, /lines="(.*?)"/.exec(text)[1]]).toEqual([[], "5"]);
  });
});

describe("a diff stays as it is", () => {
  test.each([
    ["with a misquoted removal", ' a|-b("x");|+c', "a|b('x');|", /expected `b\('x'\);`/],
    ["that fits two places", "a|-b|+c", "a|b|a|b|", /fits at line 1 and at line 3/],
    ["that is applied, beside a twin", "a|-b|+c", "a|c|x|  a|  b|", /new lines already/],
    ["whose addition is there already", "a|+b", "a|b|", /new lines already/],
    ["with an elision among its removals", "-one|...|-four", words, /may stand for changed lines/],
    ["with an elision among its additions", " one|+a|...|+b| five", words, /may stand for changed/],
    [
      "whose closing brackets are those of another block",
      " class A {|   a() {|     // ...|+    z();|   }| }",
      "class A {|  a() {|    x();|  }|  b() {|    y();|  }|}|",
      /outside the block/,
    ],
    [
      "with two hunks that add at one place",
      "@@ ... @@| one|+a| two|@@ ... @@| one|+b| two",
      words,
      /same place/,
    ],
    [
      "with two hunks that change one line",
      "@@ ... @@| one|-two|+a|@@ ... @@|-two|+b| three",
      words,
      /same place/,
    ],
    [
      "with a hunk that may change an earlier one's line",
      "@@ ... @@| eight|-nine|+two|@@ ... @@|-two|+2",
      words,
      /another one adds/,
    ],
    [
      "whose lines are not under the heading that it shows",
      "  a() {|    ...|-    y();|+    z();",
      "  a() {|    x();|  }|  b() {|    y();|  }|",
      /outside the block/,
    ],
    ["whose elision is a line of the file", " a| ...|-c|+d", "a|b|c|...|", /expected `b`/],
    [
      "whose levels are of another width",
      " if a:|-  if b:|-    x|+  if c:|+    x",
      "if a:|    if b:|        x|",
      /two ways/,
    ],
    [
      "whose odd indentation fits two depths",
      "f() {|  a();|+ b();|}",
      "f() {|  a();|}|",
      /two ways/,
    ],
    ["whose `+` may be the file's own", "title|+ item", "title|+ item|", /may be context/],
    [
      "with a second file in its fence",
      "a|-b|+c|--- a/g|+++ b/g|@@ -1 +1 @@|-x|+y",
      "a|b|",
      /second file/,
    ],
  ])("%s", async (_, diff, before, reason) => {
    const { text, problems } = await fixDiff(diff, before);
    expect(text).toBe(codeDiff("f", rows(diff)));
    expect(problems.flatMap(({ message, hint }) => [message, hint]).join("\n")).toMatch(reason);
  });

  test("with an annotation on a number that two hunks have", async () => {
    const diff = "@@ -1,2 +1,2 @@| one|-two|+2|@@ -1,2 +1,2 @@| eight|-nine|+9";
    const { fixes, problems } = await fixDiff(
      diff,
      words,
      '<Annotation lines="2">Why.</Annotation>\n\n',
    );
    expect(fixes).toEqual([]);
    expect(problems.map(({ hint }) => hint).join()).toContain("two hunks have the line");
  });

  test("and no hint sends the author back to --fix", async () => {
    const { rules, problems } = await fixDiff(
      "@@ ... @@|-x|+y",
      "a|",
      '<Annotation on="y">Y.</Annotation>\n\n',
    );
    expect(rules).toEqual(["hunk-header", "conflict", "annotation-text"]);
    expect(problems.map(({ hint }) => hint).join()).not.toContain("--fix");
  });
});

test.each([
  ["// ... rest of the implementation ...", "f", true],
  ["  ...", "f.ts", true],
  ["/* ... */", "f.ts", true],
  ["# existing handlers...", "f.py", true],
  ["  ...", "f.py", false],
  ["  ...existing,", "f.ts", false],
  ["// Keeps the existing rows.", "f.ts", false],
  ["// ...and then it waits.", "f.ts", false],
  ["// ...", "f.ts", false],
])("the added line %j in %s elides code: %s", async (line, path, warns) => {
  const source = codeDiff(path, `@@ -1,2 +1,3 @@\n a\n+${line}\n // ...`);
  const { rules } = await fix(source, { [path]: "a\n// ...\n" });
  expect(rules).toEqual(warns ? ["elided-code"] : []);
});

describe("an annotation", () => {
  const diff = "@@ ... @@|+new 1|+new 2| one|@@ ... @@| eight|-nine|+NINE|+NINE and a half| ten";
  const annotated = (attributes) =>
    fixDiff(diff, words, `<Annotation ${attributes}>Why.</Annotation>\n\n`);

  test.each([
    ['on="NINE"', 'lines="11"'],
    ['on="a half"', 'lines="12"'],
    ['on="nine"', 'lines="9" side="old"'],
    ['side="old" on="eight" through="ten"', 'side="old" lines="8-10"'],
    ['through="ten" on="eight"', 'lines="10-13"'],
    ['lines="11"', 'lines="11"'],
  ])("with %s gets %s", async (typed, strict) => {
    const { rules, text } = await annotated(typed);
    expect([rules, /<Annotation (.*?)>/.exec(text)[1]]).toEqual([[], strict]);
  });

  test.each([
    ['on="new"', "annotation-text", /Lines 1 and 2 both/],
    ['on="seven"', "annotation-text", /No line that the block shows/],
    ['on="one" through="ten"', "annotation-text", /No line below/],
    ['lines="10"', "guessed-lines", /unchanged line `eight`/],
  ])("with %s gets a problem", async (typed, rule, words) => {
    const { rules, problems, text } = await annotated(typed);
    expect(rules).toEqual([rule]);
    expect(`${problems[0].message} ${problems[0].hint}`).toMatch(words);
    expect(text).toContain(typed);
  });

  test("of a snippet follows it to its real lines", async () => {
    const source =
      '<CodeSnippet file="f">\n\n```\nfour\nfive\n```\n\n<Annotation on="five">5</Annotation>\n\n</CodeSnippet>\n';
    const { rules, text } = await fix(source, { f: rows(words) });
    expect([rules, text.match(/\w+="\d+"/g)]).toEqual([[], ['startLine="4"', 'lines="5"']]);
  });
});

test("a loose fit does not add again what the file has beside the quoted lines", async () => {
  const source = codeDiff("f", "@@ -7,2 +7,3 @@\n };\n+three();\n nine();");
  const tree = reader({ f: lines("one(); } nine(); two(); }; three(); four();") });
  const { plan, results } = await verifyAndFix(await readPlan(source), tree, {}, true);
  expect([plan.source, results[0].state]).toEqual([source, "conflict"]);
});
