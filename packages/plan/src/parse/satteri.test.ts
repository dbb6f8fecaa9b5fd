import { hasErrors } from "@plandiff/core";
import fc from "fast-check";
import remarkMdx from "remark-mdx";
import remarkParse from "remark-parse";
import { unified } from "unified";
import { expect, test } from "vitest";
import { caseFixtures, ruleFixtures } from "../../../../test/fixtures.ts";
import { mutatedPlan } from "../../../../test/mutated-plans.ts";
import { seed } from "../../../../test/seed.ts";
import { mentionsComponents } from "../format.ts";
import { planModel } from "../plan-json.ts";
import { readPlan } from "../read-plan.ts";
import { validate } from "../validate/validate.ts";
import { withoutDocsSyntax } from "./docs-syntax.ts";
import { proseSyntax } from "./prose-syntax.ts";
import { parseWithSatteri as parseScan } from "./satteri.ts";
import { scanText } from "./scan-text.ts";

const remark = unified().use(remarkParse).use(remarkMdx).use(proseSyntax);
const parseWithSatteri = (source) => parseScan(scanText(source))?.tree;
const outcome = (plan) => ({ model: planModel(plan), problems: plan.problems });

/** Compares with remark on its own, which is given every line of every fence. */
async function expectSameAsRemark(text) {
  const { source, parsable, brokenFences, overLimit } = scanText(text);
  const actual = outcome(await readPlan(text));
  const readable = [parsable, scanText(withoutDocsSyntax(source)).parsable].find(parses);
  if (overLimit || readable === undefined) {
    expect(parseWithSatteri(text)).toBeUndefined();
    expect(hasErrors(actual.problems)).toBe(Boolean(overLimit) || mentionsComponents(source));
  } else {
    const parsed = { tree: remark.parse(readable), brokenFences };
    expect(actual).toEqual(outcome(validate(source, parsed, {})));
  }
}

function parses(text) {
  try {
    return Boolean(remark.parse(text));
  } catch {
    return false;
  }
}

test.each([...ruleFixtures(), ...caseFixtures()])("reads $file as remark does", ({ source }) =>
  expectSameAsRemark(source),
);

test("reads a mutated plan as remark does", async () => {
  const taken = mutatedPlan.filter((source) => parseWithSatteri(source) !== undefined);
  await fc.assert(fc.asyncProperty(taken, expectSameAsRemark), { seed, numRuns: 300 });
});

test("takes every valid case", () => {
  const left = caseFixtures().filter(
    ({ source, totals }) => totals && !parseWithSatteri(source.replace(/^\ufeff/, "")),
  );
  expect(left.map(({ file }) => file)).toEqual([]);
});

test.each([
  "{a as B}",
  'import a from "a"\nimport a from "b"',
  "a\0",
  "+++\na\n+++",
  "---\n<a\n...",
  "**a*😀",
  "\\**a**",
  "<a/>\f",
  '<a b ="c" />',
  "<div>\n[a]: b\n</div>",
  "<div>\n> </div>",
  "  <div>\n- a\n  </div>",
  '- <a b="\n" />',
  "- a\n{/*\n*/}",
  "`\n{.}`",
  "# <>\n=\n</>",
  "[^a]: [^b]: c",
  "- [x]  \na",
  "> ```\n>\n>\n",
  "> 1. a\n>\n>",
  "/a@b.c",
  "{/* a\n<a>\nb */} c",
  "![<>a](b)",
  "https://a.bc/`d <CodeDiff /> `",
  "a <A>*</A>*",
  "~[~\ufeff",
  "[^\u00a0]:",
  "<A>\n\né\n\n- </A>",
  "<A>\n\n&copy;\n\n> </A>",
])("reads %j, on which the parsers differ, as remark does", expectSameAsRemark);

test("takes any characters inside a fence", () => {
  const value = "\ufeffimport {a} from '*😀'\nexport <a>\u00a0{";
  expect(parseWithSatteri(`~~~\n${value}\n~~~`)?.children).toMatchObject([{ value }]);
});

test.each([
  "~~~\né &amp; {\n~~~\n\n<A>\n\n~~~\n😀\r\n~~~\n\n</A>",
  "~~~\né\n~~~\n\né",
  "~~~é\né\n~~~",
  "> ~~~\n> é\n> ~~~",
  " ~~~\n é\n ~~~",
])("keeps every character of %j", (source) => {
  const values = (node) => node.value ?? node.lang ?? node.children.flatMap(values);
  expect(values(parseWithSatteri(source))).toEqual(values(remark.parse(source)));
});

test.each([
  "Write to ops@example.com.",
  "It connects to redis://localhost:6379, or www.example.com/a_b?c=(d).",
  "Run `curl https://example.com/a` or [`b`](https://example.com/b).",
  "**Done** 😀, and *nearly*😀",
])("takes the prose %j", (source) => {
  expect(parseWithSatteri(source)).toBeDefined();
});

test.each([
  "{/*\n\n```\n*/}\n\n<CodeDiff />\n\n{/*\n```\n\n*/}",
  "---\n```\n---\n<CodeDiff />\n```\n",
  "- ```\n  a\n  ```\n```\n<CodeDiff />\n```\n<CodeDiff />",
  "export const a = `\n~~~\n`\n\n<CodeDiff />\n\n~~~\n",
])("does not take what only looks like a fence for one in %j", expectSameAsRemark);
