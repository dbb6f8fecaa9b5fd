import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { seed } from "../../../test/seed.ts";
import { planModel } from "./plan-json.ts";
import { readPlanInHost } from "./read-in-host.ts";
import { readPlan } from "./read-plan.ts";
import { maxPlanBytes } from "./validate/limits.ts";

const hunk = "@@ -8,2 +8,2 @@\n-a\n+b\n c\n";
const note = '<Annotation lines="8">Why.</Annotation>';
const block = (body = hunk, after = note) =>
  `<CodeDiff file="a.ts">\n\n\`\`\`diff\n${body}\`\`\`\n\n${after}\n\n</CodeDiff>\n`;
const indent = (text: string, prefix: string) => text.replace(/^(?=.|\n)/gm, prefix);
const flattened = '<CodeDiff file="a.ts">\n```diff -a +b ```\n</CodeDiff>\n';

function blocksOf(source: string) {
  const plan = readPlanInHost(source);
  expect(plan.problems).toEqual([]);
  return plan.blocks.map((block, index) => ({ ...block, id: planModel(plan).blocks[index].id }));
}

const placesOf = (source: string) =>
  readPlanInHost(source).problems.map(({ rule, place, fenceLine }) => [
    rule,
    place.start.line,
    place.start.column,
    fenceLine,
  ]);

const forms: [string, (plan: string) => string][] = [
  ["CRLF", (plan) => plan.replaceAll("\n", "\r\n")],
  ["a BOM", (plan) => `\ufeff${plan}`],
  ["DIFF", (plan) => plan.replace("```diff", "```DIFF")],
  ["tildes", (plan) => plan.replaceAll("```", "~~~")],
  ["no empty lines", (plan) => plan.replaceAll("\n\n", "\n")],
  ["a list", (plan) => `1. Step\n\n${indent(plan, "   ")}`],
  ["a list item's first line", (plan) => `- ${indent(plan, "  ").trimStart()}`],
  ["a list indented with tabs", (plan) => `- Step\n\n${indent(plan, "\t")}`],
  ["a quote", (plan) => indent(plan, "> ")],
  [
    "a quote in a list, with CRLF",
    (plan) => `- Step\n\n${indent(plan, "  > ")}`.replaceAll("\n", "\r\n"),
  ],
  ["another component", (plan) => `<Tabs>\n  <Tab>\n${indent(plan, "    ")}  </Tab>\n</Tabs>\n`],
  ["a tag over several lines", (plan) => plan.replace(' file="a.ts"', "\n  file='a.ts'\n")],
  ["front matter", (plan) => `---\ntitle: A <b> {c\n---\n\n${plan}`],
];

describe.each(forms)("with %s", (_, change) => {
  test("a block reads the same", () => {
    const [{ diff }] = blocksOf(block());
    expect(blocksOf(change(block()))).toMatchObject([
      { file: "a.ts", diff, annotations: [{ side: "new", start: 8, end: 8 }] },
    ]);
  });

  test("a problem in the fence covers its line, and its edit repairs it", () => {
    const source = change(block(hunk.replace("+8,2", "+8,5")));
    const text = source.replace("\ufeff", "");
    const { problems } = readPlanInHost(source);
    expect(problems).toMatchObject([{ rule: "hunk-count", fenceLine: 1 }]);
    const [{ place, edits }] = problems;
    expect(text.slice(place.start.offset, place.end.offset)).toBe("@@ -8,2 +8,5 @@");
    expect(
      blocksOf(text.slice(0, edits[0].start) + edits[0].text + text.slice(edits[0].end)),
    ).toHaveLength(1);
  });

  test("a fence that closes early is the one problem", () => {
    const source = change(block("@@ -8,2 +8,2 @@\n ```\n-a {\n+b <\n"));
    expect(readPlanInHost(source).problems).toMatchObject([
      { rule: "fence-closed-early", fenceLine: 2 },
    ]);
  });
});

describe("line endings", () => {
  test.each(["\r", "\f", "\u2028"])("%j is a character of its line", (character) => {
    const [{ diff }] = blocksOf(block(`@@ -0,0 +8 @@\n+a${character}b\n`));
    expect(diff.hunks[0].lines).toEqual([{ kind: "add", text: `a${character}b`, newLine: 8 }]);
  });

  test("a CR on the last line of the body is kept", () => {
    const [{ diff }] = blocksOf(block("@@ -8 +8 @@\n-a\n+a\r\n"));
    expect(diff.hunks[0].lines[1]).toEqual({ kind: "add", text: "a", newLine: 8, cr: true });
  });

  test("a lone CR counts as a line of the document but not of the fence", () => {
    expect(placesOf(block("+a\rb\noops\n", ""))).toEqual([["diff-line", 6, 1, 2]]);
  });
});

test.each([
  ["a longer fence", `\`\`\`\`mdx\n${flattened}\`\`\`\``],
  ["a tilde fence in a list", `- ~~~mdx\n${indent(flattened, "  ")}  ~~~`],
  ["inline code", "Write `<CodeDiff>` around\n`<Annotation>`, and ```` ```diff ```` inside."],
  ["a comment", `{/*\n${flattened}*/}`],
  ["a comment with spaces", `{ /*\n${flattened}*/ }`],
  ["a comment after a tag", `<hr /> {/*\n${flattened}*/}`],
  ["front matter", `---\nexample: |\n${indent(flattened, "  ")}---`],
  ["a plain diff fence", "```diff\nnot a diff\n```"],
])("an example in %s is left alone", (_, example) => {
  expect(blocksOf(`${example}\n\n${block()}`)).toHaveLength(1);
});

describe("annotations", () => {
  test.each([
    ["on consecutive lines", `${note}\n${note}`],
    ["on one line", `${note} <Annotation lines="9">\`\`\`code\`\`\`</Annotation>`],
    ["with a comment between", `${note}\n{/* and */}\n${note}`],
    [
      "that name our tags",
      `${note}\n\n<Annotation lines="9">\n  See \`</Annotation>\`:\n\n  \`\`\`a\`\`\`\n</Annotation>`,
    ],
  ])("%s", (_, notes) => {
    expect(blocksOf(block(hunk, notes))[0].annotations).toHaveLength(2);
  });

  test("may stand before the fence", () => {
    const source = block().replace(
      "```diff",
      '<Annotation lines="8-9" side="old">Was.</Annotation>\n\n```diff',
    );
    expect(blocksOf(source)[0].annotations).toMatchObject([
      { side: "old", end: 9 },
      { side: "new" },
    ]);
  });

  test("an empty one does not hide a broken fence after it", () => {
    const source = flattened.replace("\n", '\n<Annotation lines="8" />\n');
    expect(placesOf(source)).toEqual([["fence-flattened", 3, 1, undefined]]);
  });

  test("in a snippet count from startLine, and turn the gutter on", () => {
    const source = `<CodeSnippet startLine="7">\n\n\`\`\`py\n-a\n\nb\n\`\`\`\n\n${note}\n\n</CodeSnippet>\n`;
    expect(blocksOf(source)).toMatchObject([
      {
        type: "snippet",
        language: "py",
        showLineNumbers: true,
        lines: [
          { text: "-a", newLine: 7 },
          { text: "", newLine: 8 },
          { text: "b", newLine: 9 },
        ],
      },
    ]);
  });
});

test("every problem is reported in one run, also past a broken fence", () => {
  const source = [flattened, block("@@ ... @@\n+a\n"), block().replace('"8"', '"1"')].join("\n");
  expect(placesOf(source).map(([rule]) => rule)).toEqual([
    "fence-flattened",
    "hunk-header",
    "annotation-range",
  ]);
});

describe("ids and the revision", () => {
  test("equal blocks get different ids", () => {
    const ids = blocksOf(`${block()}\n${block()}`).map(({ id }) => id);
    expect(new Set(ids).size).toBe(2);
  });

  test("ignore a BOM and line endings", () => {
    const saved = `\ufeff${block().replaceAll("\n", "\r\n")}`;
    expect(planModel(readPlanInHost(saved))).toEqual(planModel(readPlanInHost(block())));
  });

  test("an edit elsewhere changes the revision but not the first part of an id", () => {
    const [before, after] = [block(), `# Plan\n\n${block()}`].map((source) =>
      planModel(readPlanInHost(source)),
    );
    expect(after.revision).not.toBe(before.revision);
    expect(after.blocks[0].id.split("-")[0]).toBe(before.blocks[0].id.split("-")[0]);
  });
});

test("a coloured diff in a fence of another language gets both repairs", () => {
  const coloured = "\x1b[36m@@ -8 +8 @@\x1b[m\n\x1b[31m-a\x1b[m\n\x1b[32m+b\x1b[m\n";
  const { problems } = readPlanInHost(block(coloured).replace("```diff", "```ansi"));
  expect(problems).toMatchObject([
    {
      rule: "fence-language",
      hint: expect.stringMatching(/^The colours/),
      edits: [{ text: "diff" }],
    },
    { rule: "terminal-colors", edits: expect.any(Array) },
  ]);
});

describe("limits", () => {
  test("a plan's size counts bytes", () => {
    expect(placesOf("é".repeat(maxPlanBytes / 2 + 1))).toEqual([["limit", 1, 1, undefined]]);
  });

  test("a diff that is too long is reported at its fence", () => {
    expect(placesOf(block("+\n".repeat(200_001)))).toEqual([["limit", 3, 1, undefined]]);
  });

  test.each([
    ["brackets", (depth) => `${"[".repeat(depth)}a${"]".repeat(depth)}`],
    ["emphasis", (depth) => `${"**".repeat(depth)}a${"**".repeat(depth)}`],
    ["tags", (depth) => `${"<div>\n\n".repeat(depth)}a\n\n${"</div>\n\n".repeat(depth)}`],
    [
      "lists",
      (depth) => Array.from({ length: depth }, (_, n) => `${"  ".repeat(n)}- a\n`).join(""),
    ],
  ])("%s may nest 200 deep, and no deeper", (_, nest) => {
    expect(placesOf(nest(200))).toEqual([]);
    expect(placesOf(nest(201))).toEqual([["limit", 1, 1, undefined]]);
  });

  test.each([
    ["a fence", block(`@@ -0,0 +8 @@\n+${"> ".repeat(300)}${"[".repeat(300)}${"]".repeat(300)}\n`)],
    ["inline code", `\`${"<a>".repeat(300)}\``],
    ["a comment", `{/*\n\n${"<a>\n\n".repeat(300)}*/}`],
    ["a rule", "- ".repeat(300)],
    ["siblings", '- <b title="a > b">*a*</b> [b](c) <br /> snake_case\n'.repeat(300)],
    ["marks that never close", "[a *b (c ".repeat(300)],
  ])("what only looks deep is fine: %s", (_, source) => {
    expect(placesOf(source)).toEqual([]);
  });

  test("nesting far too deep to walk", () => {
    const source = "<div>\n".repeat(5000) + "</div>\n".repeat(5000);
    expect(placesOf(source)).toEqual([["limit", 1, 1, undefined]]);
  });
});

test("a mutated plan never throws, and its positions lie inside it", () => {
  const piece = fc.constantFrom(
    ...[
      "",
      "\n",
      "\r",
      "\r\n",
      " ",
      "\t",
      "\0",
      "> ",
      "- ",
      "```",
      "\n ```\n",
      "<",
      "{",
      "}",
      '"',
      "{/*",
    ],
    ...[" a={1}", " {...b}", "\x1b[m", "\u202e", "</CodeDiff>", "<CodeSnippet>", note, flattened],
  );
  const mutated = fc
    .tuple(
      fc.constantFrom(...forms),
      fc.array(fc.tuple(fc.nat(250), fc.nat(6), piece), { minLength: 1, maxLength: 3 }),
    )
    .map(([[, change], mutations]) =>
      mutations.reduce((text, [position, length, insert]) => {
        const at = position % (text.length + 1);
        return text.slice(0, at) + insert + text.slice(at + length);
      }, change(block())),
    );

  return fc.assert(
    fc.asyncProperty(mutated, async (source) => {
      const text = source.replace(/^\ufeff/, "");
      for (const { place, edits = [] } of (await readPlan(source, { standalone: true })).problems) {
        for (const { start, end } of [
          { start: place.start.offset, end: place.end.offset },
          ...edits,
        ]) {
          expect(start >= 0 && start <= end && end <= text.length).toBe(true);
        }
      }
    }),
    { seed, numRuns: 1500 },
  );
});
