import { changedWord, tokenKinds } from "@plandiff/core";
import { parseDiff } from "@plandiff/diff";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { seed } from "../../../test/seed.ts";
import { fileLanguage } from "./language.ts";
import { highlightCode, viewDiff } from "./views.ts";

function view(file, body) {
  const { diff } = parseDiff(`${body.join("\n")}\n`);
  const options = { id: "d", revision: "r", showLineNumbers: false, showLineCounts: false };
  return viewDiff(diff, { ...options, file, annotations: [] }).hunks[0].lines;
}

function pieces({ text, spans = [text.length, 0] }) {
  return Array.from({ length: spans.length / 2 }, (_, index) => ({
    text: text.slice(spans[index * 2 - 2] ?? 0, spans[index * 2]),
    kind: tokenKinds[spans[index * 2 + 1] % changedWord],
    changed: spans[index * 2 + 1] >= changedWord,
  }));
}

const kindOf = (line, word) => pieces(line).find((piece) => piece.text.includes(word)).kind;
const marked = (line) =>
  pieces(line)
    .map((piece) => (piece.changed ? `[${piece.text}]` : piece.text))
    .join("")
    .replaceAll("][", "");

describe("syntax colour", () => {
  test("follows the file", () => {
    const [line] = view("a.ts", ['+const n = go("x", 1); // why']);
    expect(["const", "go", '"x"', "1", "why"].map((word) => kindOf(line, word))).toEqual([
      "keyword",
      "function",
      "string",
      "constant",
      "comment",
    ]);
  });

  test.each(["a.unknown", "c", "a.constructor", "__proto__"])("leaves %s plain", (file) => {
    expect(view(file, ["+const n = 1;"])[0].spans).toBeUndefined();
  });

  test.each([
    ["ci/Dockerfile.dev", "dockerfile"],
    ["Makefile", "makefile"],
    [".env.local", "env"],
    ["CMakeLists.txt", "cmake"],
    ["makefile.ts", "ts"],
    ["A.TSX", "tsx"],
    ["notes.txt", undefined],
  ])("takes %s for %s", (file, language) => {
    expect(fileLanguage(file)).toBe(language);
  });

  test("tokenises the two sides apart", () => {
    const lines = view("a.ts", ["@@ -1,2 +1,2 @@", "-/* off", "+const on = 1;", " return on;"]);
    expect([kindOf(lines[1], "const"), kindOf(lines[2], "return")]).toEqual(["keyword", "keyword"]);
  });

  test.each([
    ["a.ts", [" * if it's new", " */", "return 1;"], "comment", "keyword"],
    ["a.c", ["if not, stop. */", "", "return 1;"], "comment", "keyword"],
    ["a.ts", [" * if glob is src/*.ts", " */", "return 1;"], "comment", "keyword"],
    ["a.ts", [" * if new", " *", " * return it"], "comment", "comment"],
    ["a.html", ["if new", "-->", "<b return>"], "comment", "constant"],
    ["a.py", ["    if new.", '    """', "    return 1"], "string", "keyword"],
    ["a.py", ["if new:", '    """', "    return 1"], "keyword", "string"],
    ["a.ts", ['if (is("**/", /a*/ )) {', "}", "return 1;"], "keyword", "keyword"],
    ["a.ts", ["if (a) b = c", "  * 2;", "return 1;"], "keyword", "keyword"],
  ])("in %s, a hunk that starts with %j", (file, body, first, last) => {
    const lines = view(file, ["@@ -9,0 +10,3 @@", ...body.map((line) => `+${line}`)]);
    expect([kindOf(lines[0], "if"), kindOf(lines[2], "return")]).toEqual([first, last]);
  });

  test.each([
    ["a.vue", ["const n = ref(0);", "watch(n, save);"], { const: "keyword", watch: "function" }],
    ["a.vue", ["  props: {", '    size: "big",', "  },"], { big: "string" }],
    ["a.vue", ["  null", "</script>", "<template>"], { null: "constant", template: "tag" }],
    ["a.vue", [" * if new", " */", "export default {"], { if: "comment", export: "keyword" }],
    ["a.vue", ["<p>", "  let it go for now", "</p>"], { let: "plain", p: "tag" }],
    ["a.vue", ["</template>", "<script>", "let a;", "let b;"], { template: "tag", let: "keyword" }],
    ["a.vue", [".card {", "  width: 10px;", "}"], { 10: "constant" }],
    ["a.svelte", ["  export let size: number;"], { export: "keyword" }],
    ["a.svelte", ["{#if open}", "  <p>new in town</p>", "{/if}"], { new: "plain" }],
    ["a.astro", ["const { title } = Astro.props;"], { const: "keyword" }],
    ["a.astro", ["const a = 1;", "---", "<main>"], { const: "keyword", main: "tag" }],
    ["a.astro", ["---", "const a = 1;", "---", "<main>"], { const: "keyword", main: "tag" }],
    ["a.astro", ["---", "", "<main>"], { main: "tag" }],
    ["a.astro", ["  const a = 1;", "</script>", "<main>"], { const: "keyword", main: "tag" }],
    ["a.html", ["  const a = 1;"], { const: "keyword" }],
  ])("in %s, finds the part that %j is in", (file, body, kinds) => {
    const header = `@@ -9,0 +10,${body.length} @@`;
    const lines = view(file, [header, ...body.map((line) => `+${line}`)]);
    const lineWith = (word) => lines.find((line) => line.text.includes(word));
    const found = Object.keys(kinds).map((word) => [word, kindOf(lineWith(word), word)]);
    expect(Object.fromEntries(found)).toEqual(kinds);
  });

  test("shows a line past 1,000 characters whole and plain, and colours the next", () => {
    const long = `const a = "${"x".repeat(1000)}`;
    const lines = view("a.ts", [`-${long}`, `+${long}y`, " return 1;"]);
    expect(lines[1]).toEqual({ kind: "add", text: `${long}y` });
    expect(kindOf(lines[2], "return")).toBe("keyword");
  });

  test("colours an ordinary fence by its language", () => {
    expect(kindOf(highlightCode("def go():\n  pass", "Python")[1], "pass")).toBe("keyword");
  });
});

describe("word marks", () => {
  test.each([
    [
      "const ttl = 30;",
      "const ttl = this.options.ttlSeconds;",
      "const ttl = [30];",
      "const ttl = [this.options.ttlSeconds];",
    ],
    [
      "if (a) return a.b;",
      "if (a && ok(a)) return a.b;",
      "if (a) return a.b;",
      "if (a[ && ok(a)]) return a.b;",
    ],
    [
      "rm(dir, callback)",
      "await fs.rm(dir, { recursive: true, force: true })",
      "rm(dir, [callback])",
      "[await fs.]rm(dir, [{ recursive: true, force: true }])",
    ],
    [
      "await fs.rm(dir, { recursive: true, force: true })",
      "rm(dir, callback)",
      "[await fs.]rm(dir, [{ recursive: true, force: true }])",
      "rm(dir, [callback])",
    ],
    ["", "go(1);", "", "go(1);"],
    ["    cc x", "\tcc x", "[    ]cc x", "[\t]cc x"],
    ["done", "done  ", "done", "done[  ]"],
    ["  ", "", "[  ]", ""],
    [
      "one red fox ran far",
      "one big old fox ran off",
      "one [red] fox ran [far]",
      "one [big old ]fox ran [off]",
    ],
    [
      "say café 👍🏻 now and then",
      "say cafés 👍🏿 now and then",
      "say [café 👍🏻] now and then",
      "say [cafés 👍🏿] now and then",
    ],
    ["设置最大重试次数", "设置最小重试次数", "设置最[大]重试次数", "设置最[小]重试次数"],
    [
      "import fs from 'fs';",
      "throw new Error(reason);",
      "import fs from 'fs';",
      "throw new Error(reason);",
    ],
  ])("%j to %j", (before, after, ...want) => {
    expect(view("a.ts", [`-${before}`, `+${after}`]).map(marked)).toEqual(want);
  });

  test("pairs by similarity, not position", () => {
    const lines = view("a.ts", [
      "-retries = 1;",
      "+// Stay inside the timeout.",
      "+log(start);",
      "+retries = 5;",
    ]);
    expect(lines.map(marked)).toEqual([
      "retries = [1];",
      "// Stay inside the timeout.",
      "log(start);",
      "retries = [5];",
    ]);
    expect(lines.map((line) => line.paired)).toEqual([true, undefined, undefined, true]);
  });

  test("follows a long block past lines that were inserted", () => {
    const rows = (mark, value) =>
      Array.from({ length: 300 }, (_, n) => `${mark}key${n}: ${value},`);
    const inserted = Array.from({ length: 10 }, () => "+// inserted");
    const lines = view("a.txt", [...rows("-", "old"), ...inserted, ...rows("+", "new")]);
    expect(lines.slice(310).map(marked)).toEqual(rows("", "[new]"));
  });
});

test("spans cover any text exactly, and as many removed as added lines are paired", () => {
  const unit = fc.constantFrom(
    "a",
    "if",
    " ",
    "\t",
    "/*",
    "*/",
    '"',
    "`",
    "é",
    "😀",
    "\u2028",
    "\r ",
    "\0",
    "<",
    "\u200d",
  );
  const line = fc.tuple(fc.constantFrom("+", "-", " "), fc.string({ unit, maxLength: 12 }));
  const file = fc.constantFrom("a.ts", "a.py", "a.md", "a.html", "a");
  fc.assert(
    fc.property(file, fc.array(line, { maxLength: 12 }), (name, body) => {
      const lines = view(name, ["+x", ...body.map((parts) => parts.join(""))]);
      for (const one of lines) {
        expect(
          pieces(one)
            .map((piece) => piece.text)
            .join(""),
        ).toBe(one.text);
        expect(pieces(one).every((piece) => piece.text.isWellFormed() && piece.kind)).toBe(true);
      }
      const paired = (kind) => lines.filter((one) => one.paired && one.kind === kind).length;
      expect(paired("add")).toBe(paired("remove"));
    }),
    { seed, numRuns: 400 },
  );
});
