import { hasErrors } from "@plandiff/core";
import fc from "fast-check";
import { expect, test } from "vitest";
import { caseFixtures, ruleFixtures } from "../../../../test/fixtures.ts";
import { mutatedPlan } from "../../../../test/mutated-plans.ts";
import { seed } from "../../../../test/seed.ts";
import { checkPlan } from "../check-plan.ts";
import { planModel } from "../plan-json.ts";
import { readPlan } from "../read-plan.ts";
import { readPlanLazily } from "../read-plan-lazily.ts";
import { parseWithRemark } from "./remark.ts";
import { parseWithSatteri } from "./satteri.ts";

const outcome = ({ plan, problems }) => ({ model: planModel(plan), problems });

/** What a page shows of a tree. It has no comments, and takes a note wherever it stands. */
function shown({ type, children, position: _p, data: _d, meta: _m, attributes, ...fields }) {
  if (type.endsWith("Expression")) return [];
  const content = children?.flatMap(shown);
  const isFiller = (node) => node.type === "text" && node.value.trim() === "";
  if (type === "paragraph" && content.every((node) => node.name === "Annotation" || isFiller(node)))
    return content.filter((node) => !isFiller(node));
  return {
    ...Object.fromEntries(Object.entries(fields).filter(([, value]) => value != null)),
    type: fields.name === "Annotation" ? "note" : type,
    attributes: attributes?.map(({ name, value }) => [name, value]),
    content,
  };
}

async function expectSameAsRemark(source) {
  for (const standalone of [false, true]) {
    const expected = checkPlan(source, parseWithRemark, { standalone });
    const actual = readPlan(source, { standalone });
    expect(outcome(actual)).toEqual(outcome(expected));
    expect(outcome(await readPlanLazily(source, { standalone }))).toEqual(outcome(expected));
    if (standalone && !hasErrors(expected.problems)) {
      expect(shown(actual.tree)).toEqual(shown(expected.tree));
    }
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
  "a <A>*</A>*",
  "~[~\ufeff",
  "[^\u00a0]:",
  "<A>\n\né\n\n- </A>",
  "<A>\n\n&copy;\n\n> </A>",
])("leaves %j to remark", (source) => {
  expect(parseWithSatteri(source)).toBeUndefined();
});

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
  expect(shown(parseWithSatteri(source))).toEqual(shown(parseWithRemark(source)));
});

test("leaves an element that has lost its paragraph to remark only for a page", () => {
  expect(parseWithSatteri("<kbd>a</kbd>")).toBeDefined();
  expect(parseWithSatteri("<kbd>a</kbd>", true)).toBeUndefined();
});
