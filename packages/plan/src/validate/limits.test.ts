import { expect, test } from "vitest";
import { readPlan } from "../read-plan.ts";

const codeDiff = (body) => `<CodeDiff file="a">\n\n\`\`\`diff\n${body}\`\`\`\n\n</CodeDiff>\n\n`;
const problemsOf = async (text, options) => (await readPlan(text, options)).problems;
const limit = (words) => [{ rule: "limit", message: expect.stringContaining(words) }];

test("long prose is refused only if the plan needs remark", async () => {
  const prose = `${"word ".repeat(99)}\n\n`.repeat(1500);
  expect(await problemsOf(prose)).toEqual([]);
  expect(await problemsOf(prose, { standalone: true })).toMatchObject(limit("150,000 words"));
  expect(await problemsOf(`${prose}{a b}`)).toMatchObject(limit("150,000 words"));
  expect(await problemsOf(`${prose}\f`)).toMatchObject(limit("150,000 words"));
});

test("code and embedded images do not count as prose", async () => {
  const code = codeDiff(`+${"a, ".repeat(100)}a\n`.repeat(1000));
  const image = `![a](data:image/png;base64,${"a/".repeat(80_000)})\n\n`;
  const plan = image + code + code.replace(/^(?=.)/gm, "  ");
  expect(await problemsOf(plan, { standalone: true })).toEqual([]);
});

test("a page takes minified code, whose lines are too long to colour", async () => {
  const plan = codeDiff(`+${"1,".repeat(800_000)}\n`.repeat(2));
  expect(await problemsOf(plan, { standalone: true })).toEqual([]);
});

test.each(["a {b c}", "a <b> c", "<div>\n\n</span>", "<CodeDiff>"])(
  "the syntax error %j is located after more code than remark can read",
  async (prose) => {
    const [short] = await problemsOf(codeDiff("+a\n".repeat(2)) + prose);
    const [long] = await problemsOf(codeDiff("+a\n".repeat(160_002)) + prose);
    const moved = (line) => Number(line) + 160_000;
    const { line, column } = short.place.start;
    expect(long).toMatchObject({
      rule: "mdx-syntax",
      message: short.message.replace(/\d+(?=:\d)/g, moved),
      place: { start: { line: moved(line), column } },
    });
  },
);

test.each([
  ["2,000,000 lines", () => codeDiff("+\n".repeat(190_000)).repeat(11), {}],
  ["1,000,000 words", () => "a\n\n".repeat(340_000), {}],
  ["300,000 lines", () => codeDiff("+\n".repeat(160_000)).repeat(2), { standalone: true }],
  ["3,000,000 words", () => codeDiff(`+${"1,".repeat(500)}\n`.repeat(3000)), { standalone: true }],
  ["3,000,000 words", () => codeDiff(`+${"&\u202e".repeat(1_500_000)}\n`), { standalone: true }],
])("refuses more than %s", async (words, plan, options) => {
  expect(await problemsOf(plan(), options)).toMatchObject(limit(words));
});
