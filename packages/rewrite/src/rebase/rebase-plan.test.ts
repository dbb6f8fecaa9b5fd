import { readPlan } from "@plandiff/plan";
import { expect, test } from "vitest";
import { codeDiff, lines, reader } from "../../../../test/memory-repository.ts";
import { rebasePlan } from "./rebase-plan.ts";

const words = lines("one two three four five six seven eight nine ten eleven twelve");
const first = "@@ -1,5 +1,5 @@\n one\n-two\n+2\n three\n four\n five";
const second = "@@ -8,5 +8,5 @@\n eight\n nine\n ten\n-eleven\n+11\n twelve";
const note = (attributes, text = "Why.") => `<Annotation ${attributes}>${text}</Annotation>\n\n`;
const created = "--- /dev/null\n+++ b/n\n@@ -0,0 +1 @@\n+new";
const deleted = "--- a/d\n+++ /dev/null\n@@ -1 +0,0 @@\n-old";
const renamed = `diff --git a/a b/b\nrename from a\nrename to b\n--- a/a\n+++ b/b\n${first}`;
const base = { a: words, d: "old\n" };

async function rebase(source, code, { renames = {}, path = "plan.mdx", from = base } = {}) {
  const result = await rebasePlan(await readPlan(source, { path }), {
    from: reader(from),
    onto: reader({ ...base, ...code }),
    renames: async () => new Map(Object.entries(renames)),
  });
  return {
    ...result,
    text: result.plan?.source,
    states: result.outcome?.results.map(({ state }) => state),
  };
}

test("each diff of a file keeps its share, and annotations on both sides follow", async () => {
  const notes = note('lines="11"') + note('lines="10-11" side="old"');
  const plan = `${codeDiff("a", first)}Then:\n\n${codeDiff("a", second, notes)}`;
  const { text } = await rebase(plan, { a: words.replace("five", "5\n5½").replace("nine", "9") });
  expect(text).toBe(
    plan
      .replace(" five", " 5")
      .replace("-8,5 +8,5", "-9,5 +9,5")
      .replace(" nine", " 9")
      .replace('"11"', '"12"')
      .replace('"10-11"', '"11-12"'),
  );
});

test("a diff that still fits keeps the context that its author chose", async () => {
  const plan = codeDiff("a", "@@ -4,2 +4,2 @@ four\n four\n-five\n+5");
  const { text, changes } = await rebase(plan, { a: `zero\n${words}` });
  expect(text).toBe(plan.replace("-4,2 +4,2", "-5,2 +5,2"));
  expect(changes).toMatchObject([{ kind: "moved" }]);
});

test("a diff that the code has made stays as applied, and one made in part keeps the rest", async () => {
  const a = words.replace("two", "2").replace("five", "FIVE");
  const apart = await rebase(codeDiff("a", first) + codeDiff("a", second), { a });
  expect(apart.states).toEqual(["applied", "pending"]);
  expect(apart.text).toBe(codeDiff("a", first.replace("five", "FIVE")) + codeDiff("a", second));

  const together = await rebase(codeDiff("a", `${first}\n${second}`, note('lines="2"')), { a });
  expect(together.text).toBe(`${codeDiff("a", second)}Why.\n\n`);
  expect(together.changes[0].lost).toHaveLength(1);
});

test("a plan that was partly applied at the start is carried whole", async () => {
  const from = { a: words.replace("two", "2") };
  const plan = codeDiff("a", first) + codeDiff("a", second);
  const a = from.a.replace("five", "FIVE").replace("eight", "8");
  const { text, states } = await rebase(plan, { a }, { from });
  expect(text).toBe(plan.replace("five", "FIVE").replace("eight", "8"));
  expect(states).toEqual(["applied", "pending"]);
});

test("new, deleted and renamed files are carried", async () => {
  const plan = codeDiff("n", created) + codeDiff("d", deleted) + codeDiff("b", renamed);
  const { text } = await rebase(plan, { a: words.replace("five", "FIVE") });
  expect(text).toBe(plan.replace("five", "FIVE"));
});

test("a snippet follows its file and its lines", async () => {
  const snippet = (file, start, body, line) =>
    `<CodeSnippet file="${file}" startLine="${start}">\n\n\`\`\`\n${body}\`\`\`\n\n${note(`lines="${line}"`)}</CodeSnippet>\n`;
  const code = { a: undefined, z: `zero\n${words.replace("eight", "eight\nand")}` };
  const plan = snippet("a", 8, "eight\nnine\n", 9);
  const { text } = await rebase(plan, code, { renames: { a: "z" } });
  expect(text).toBe(snippet("z", 9, "eight\nand\nnine\n", 11));
});

test("a snippet's marks follow their lines", async () => {
  const snippet = (marks, body) =>
    `<CodeSnippet file="a" startLine="7">\n\n\`\`\`txt ${marks}\n${body}\`\`\`\n\n</CodeSnippet>\n`;
  const code = { a: words.replace("eight", "eight\nand") };
  const { text } = await rebase(snippet("{1-3}", "seven\neight\nnine\n"), code);
  expect(text).toBe(snippet("{1-2,4}", "seven\neight\nand\nnine\n"));
});

test.each([
  ['file="a"', ""],
  ['title="a"', ""],
  ['title="Use a digit"', "diff --git a/a b/a\n--- a/a\n+++ b/a\n"],
])("a Markdown fence in a list, with %s, follows a rename", async (meta, header) => {
  const fence = `\`\`\`diff ${meta}\n${header}${first}\n\`\`\``.replace(/^/gm, "   ");
  const plan = `<!-- kept -->\n\n1. Do {this}:\n\n${fence}\n`;
  const code = { a: undefined, z: words.replace("five", "FIVE") };
  const { text } = await rebase(plan, code, { renames: { a: "z" }, path: "plan.md" });
  expect(text).toBe(plan.replace("five", "FIVE").replace('"a"', '"z"').replaceAll("/a", "/z"));
});

test("a file with CRLF puts no CR into a plan that had none", async () => {
  const crlf = (text) => text.replaceAll("\n", "\r\n");
  const code = { a: crlf(words.replace("five", "FIVE")) };
  const { text } = await rebase(codeDiff("a", first), code, { from: { a: crlf(words) } });
  expect(text).toBe(codeDiff("a", first.replace("five", "FIVE")));
});

test.each([
  ["a", first, { a: undefined }, "has been deleted"],
  ["a", first, { a: "\0" }, "is no text file now"],
  ["a", first, { a: words.replace("two", "deux") }, "has been changed at the same lines"],
  ["d", deleted, { d: "older\n" }, "has been changed, while the plan deletes it"],
  ["n", created, { n: "other\n" }, "has been added with other lines"],
  ["b", renamed, { b: "other\n" }, "cannot move, since `b` exists now"],
  ["d", "Binary files a/d and b/d differ", { d: "\0" }, "has no lines to merge"],
])("a diff of %s conflicts (%#)", async (file, diff, code, reason) => {
  const { problems } = await rebase(codeDiff(file, diff), code);
  expect(problems).toMatchObject([{ rule: "conflict", message: expect.stringContaining(reason) }]);
});

test.each([
  ["an edit of the next line", "-two\n+2", "one two 3 four", "one 2 3 four"],
  ["edits on both sides", " two\n+new\n three", "one 2 3 four", "one 2 new 3 four"],
  [
    "another addition at its place",
    " two\n+new\n three",
    "one two other three four",
    "one two other new three four",
  ],
])("a diff is carried past %s, and says so", async (_, diff, code, expected) => {
  const from = { a: lines("one two three four") };
  const { outcome, carried } = await rebase(codeDiff("a", diff), { a: lines(code) }, { from });
  expect((await outcome.tree().read("a")).bytes.toString()).toBe(lines(expected));
  expect(carried).toHaveLength(1);
});

test.each([
  ["whose surroundings are gone", "one four"],
  ["that the code has in another format", 'one two call("a"); three four'],
])("an addition %s is a conflict", async (_, code) => {
  const from = { a: lines("one two three four") };
  const { type } = await rebase(
    codeDiff("a", " two\n+call('a')\n three"),
    { a: lines(code) },
    { from },
  );
  expect(type).toBe("conflict");
});

test("a copy keeps the lines that it had when its source changes, as in git", async () => {
  const copied = renamed.replaceAll("rename", "copy");
  const { outcome, problems } = await rebase(codeDiff("b", copied), { a: `${words}more\n` });
  expect(problems).toBeUndefined();
  expect((await outcome.tree().read("b")).bytes.toString()).toBe(words.replace("two", "2"));
});

test("a later diff is not taken for applied because its context is also elsewhere", async () => {
  const diffs = [
    "@@ -4,3 +4,2 @@\n b\n-old\n z",
    "@@ -1,2 +1,2 @@\n-x\n-y\n+tmp\n+tmp2",
    "@@ -1,4 +1,2 @@\n-tmp\n-tmp2\n a\n b",
  ];
  const plan = diffs.map((diff) => codeDiff("a", diff)).join("");
  const from = { a: lines("x y a b old z") };
  const { states } = await rebase(plan, { a: lines("x y a b z") }, { from });
  expect(states).toEqual(["applied", "pending", "pending"]);
});
