import { expect, test } from "vitest";
import { codeDiff } from "../../../../test/memory-repository.ts";
import { readPlan } from "../read-plan.ts";

const diff = codeDiff(
  "$a/$b.html",
  "@@ -1 +1 @@\n-<!-- old\n+$a{b} --> {#b}",
  '<Annotation lines="1">$x_{a b}$ or $5</Annotation>\n\n',
);
const docs =
  "## Head {#custom}\n\n<!-- truncate -->\n\n$$\n\\frac{a b}{c}\n$$\n\nIf $a<b$, use `<!--`.\n\n";
const rulesOf = async (text, options) =>
  (await readPlan(text, options)).problems.map(({ rule, place }) => `${place.start.line} ${rule}`);

test.each(["\n", "\r\n"])(
  "a docs host's syntax around a diff changes nothing, with %j",
  async (ending) => {
    const { blocks, problems } = await readPlan((docs + diff + docs).replaceAll("\n", ending));
    expect(problems).toEqual([]);
    expect(blocks).toMatchObject([
      { file: "$a/$b.html", fence: { text: "@@ -1 +1 @@\n-<!-- old\n+$a{b} --> {#b}\n" } },
    ]);
  },
);

test("problems keep their places, and a page that runs no host still refuses it", async () => {
  expect(await rulesOf(docs + diff.replace("-1 ", "-1,9 "))).toEqual(["14 hunk-count"]);
  expect(await rulesOf(`${docs}A {b c}.\n\n${diff}`)).toEqual(["11 mdx-syntax"]);
  expect(await rulesOf(docs + diff, { standalone: true })).toEqual(["3 mdx-syntax"]);
});

test("a diff in a comment is no block, and one between two prices is", async () => {
  expect((await readPlan(`<!--\n\n${diff}-->\n`.replace(" --> {#b}", ""))).blocks).toEqual([]);
  expect((await readPlan(`# A {#a}\n\n$$\n\n${codeDiff("f", "-a\n+b")}$$\n`)).blocks).toHaveLength(
    1,
  );
});

test.each([
  ["an escape", "Open one with \\<!-- here."],
  ["front matter", "---\ndescription: Why <!-- is no tag\n---"],
  ["an attribute", '<Tip title="<!--" />'],
  ["a string", 'export const opener = "<!--";'],
  ["a fence that starts a list item", "- ```html\n  <!--\n  ```"],
])("a comment's opener in %s hides no diff", async (_, opener) => {
  const text = `${opener}\n\n${codeDiff("f", "-a\n+b")}\nA --> B\n\n# Head {#id}\n`;
  const { blocks, problems } = await readPlan(text);
  expect([blocks.length, problems]).toEqual([1, []]);
});

test("a page with none of our components has no problem", async () => {
  expect(await rulesOf("{% raw %} a <b\n")).toEqual([]);
  expect(await rulesOf("{% raw %} a <b\n", { standalone: true })).toEqual(["1 mdx-syntax"]);
});
