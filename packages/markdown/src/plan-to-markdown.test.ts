import { readPlan } from "@plandiff/plan";
import remarkGfm from "remark-gfm";
import remarkParse from "remark-parse";
import { unified } from "unified";
import { describe, expect, test } from "vitest";
import { escapeMarkdown, fenceMarkdown, planToMarkdown } from "./index.ts";

const parse = (markdown: string) => unified().use(remarkParse).use(remarkGfm).parse(markdown);
const nodesOf = (node) => [node, ...(node.children ?? []).flatMap(nodesOf)];
const diffsIn = (node) =>
  node.children.filter(({ lang }) => lang === "diff").map(({ value }) => value);

const change = "@@ -1,2 +1,2 @@\n one\n-two\n+2";
const diff = (body = change, rest = "", file = "a.ts") =>
  `<CodeDiff file="${file}">\n\n\`\`\`\`diff\n${body}\n\`\`\`\`\n\n${rest}\n\n</CodeDiff>\n`;

async function read(source: string) {
  const plan = await readPlan(source, { standalone: true });
  expect(plan.problems.filter(({ severity }) => severity === "error")).toEqual([]);
  return plan;
}
const write = async (source: string) => planToMarkdown(await read(source));

test("writes the front matter, a caption, the diff and its annotations", async () => {
  const note = '<Annotation lines="2" side="old">Was a **word**.</Annotation>';
  const source = `---\ntitle: Use \`2\`\nstatus: "*new*"\n---\n\n# Use \`2\`\n\n{/* aside */}\n\n${diff(change, note)}`;
  const expected = `# Use \`2\`

Status: \\*new\\* · 1 file changed, +1 -1

**\`a.ts\`** · Modified · +1 -1

\`\`\`diff
${change}
\`\`\`

> **Line 2**, old side
>
> \`\`\`diff
> -two
> \`\`\`
>
> Was a **word**.
`;
  expect(await write(source)).toBe(expected);
  expect(await write(`\ufeff${source.replaceAll("\n", "\r\n")}`)).toBe(expected);
});

test.each([
  [
    "diff --git a/b.ts b/a.ts\nsimilarity index 100%\nrename from b.ts\nrename to a.ts",
    "Renamed from `b.ts`",
  ],
  ["diff --git a/a.ts b/a.ts\nold mode 100644\nnew mode 100755", "Modified · mode 100644 → 100755"],
  [
    "diff --git a/a.ts b/a.ts\nnew file mode 120000\n--- /dev/null\n+++ b/a.ts\n@@ -0,0 +1 @@\n+b",
    "New file · symlink · +1 -0",
  ],
  ["@@ -1 +1 @@\n-a\r\n+b\r", "CRLF"],
  ["@@ -1 +1 @@\n-a\n+a\r", "+a<U+000D>\n"],
  ["@@ -1 +1 @@\n-a\n+a\n\\ No newline at end of file", "+a\n\\ No newline at end of file"],
  ["@@ -1 +1 @@\n-a\n+a\u202e", "+a<U+202E>"],
])("shows all that %j changes", async (body, expected) => {
  expect(await write(diff(body))).toContain(expected);
});

test.each([
  ["> [!NOTE]\n> Read this.", "> [!NOTE]\n>\n> Read this.\n"],
  ["- [x] one\n  - two", "- [x] one\n  - two\n"],
  ["[a][b]\n\n[b]: https://example.com", "[a](https://example.com)\n"],
  ["![a](https://example.com/a.png)", "[a](https://example.com/a.png)\n"],
  ['<a href="javascript:x">a</a> <kbd title="b">C</kbd>', "a <kbd>C</kbd>\n"],
  ["`List<T>` costs $5", "<code>List&lt;T></code> costs \\$5\n"],
])("writes the prose %j", async (prose, expected) => {
  expect(await write(prose)).toBe(expected);
});

test.each([
  "> ```\n> open",
  "\\`\\`\\`diff",
  "\\<!-- open",
  "a\n&lt;details>",
  "HTTP://example.com/&lt;details>",
  "<div>`<!--`</div>",
  "<details><summary>`<details>`</summary>\\<!--</details>",
  "<pre>\n\n\\</pre>\\<!--\n\n</pre>",
  "`a`{/* */}``<details>` ``",
  '<a href="<details> x">y</a>',
  "| a |\n| - |\n| `\\|<details>` |",
  "```patch\n-a\n+b\n```",
  "---\ntitle: <details>\ndescription: |\n  a\n\n  ```diff\n---",
])("the prose %j neither hides nor adds a diff", async (prose) => {
  const tree = parse(await write(`${prose}\n\n${diff()}`));
  expect(diffsIn(tree)).toEqual([change]);
  const open = [];
  for (const { value } of nodesOf(tree).filter(({ type }) => type === "html")) {
    const [, slash, name] = /^<(\/?)(\w+)>$/.exec(value);
    if (slash) expect(open.pop()).toBe(name);
    else open.push(name);
  }
  expect(open).toEqual([]);
});

test("labels a diff in the prose, and opens a disclosure that holds a real one", async () => {
  const markdown = await write(`\`\`\`text\n-a\n+b\n\`\`\`\n\n<details>\n\n${diff()}\n</details>`);
  expect(markdown).toContain("*An example, not one of the plan's diffs:*\n\n```text");
  expect(markdown).toContain("<details open>");
});

test("the footnotes of two plans on one page stay apart", async () => {
  const both = `${await write("a[^1]\n\n[^1]: b")}\n${await write("c[^1]\n\n[^1]: d")}`;
  const references = nodesOf(parse(both)).filter(({ type }) => type === "footnoteReference");
  expect(new Set(references.map(({ identifier }) => identifier)).size).toBe(2);
});

describe("maxBytes", () => {
  const large = `@@ -0,0 +1,200 @@${"\n+é".repeat(200)}`;
  const source = `${diff(large, "", "large.ts")}\n<details>\n\n${"Text. ".repeat(40)}\n\n${diff()}\n</details>`;

  test("leaves out the largest diff first, and names it", async () => {
    const markdown = planToMarkdown(await read(source), { maxBytes: 800 });
    expect(markdown).toContain("1 diff is left out");
    expect(markdown).toMatch(/`large\.ts`.* \+200 -0 · \*left out for size\*/);
    expect(markdown).toContain(change);
  });

  test("is kept at every size, with whole diffs, closed tags and a notice", async () => {
    const plan = await read(source);
    const whole = planToMarkdown(plan);
    const size = Buffer.byteLength(whole);
    expect(planToMarkdown(plan, { maxBytes: size })).toBe(whole);
    expect(planToMarkdown(plan, { maxBytes: 50 })).toBe("");
    for (let maxBytes = size - 1; maxBytes >= 200; maxBytes -= 23) {
      const markdown = planToMarkdown(plan, { maxBytes });
      expect(Buffer.byteLength(markdown)).toBeLessThanOrEqual(maxBytes);
      expect(markdown).toMatch(/^\*\*This plan is too large/);
      expect([[], [change]]).toContainEqual(diffsIn(parse(markdown)));
      expect(markdown.includes("<details")).toBe(markdown.includes("</details>"));
    }
  });
});

test.each(["# a", "- a", "1. a", "a|b", "*a* `b` [c](d)", "<!-- \\<a>", "&amp;", "~~~", "a\\"])(
  "escapeMarkdown keeps %j as text",
  (value) => {
    const text = [{ type: "text", value }];
    expect(parse(escapeMarkdown(value)).children).toMatchObject([
      { type: "paragraph", children: text },
    ]);
    const [table] = parse(`| ${escapeMarkdown(value)} |\n| - |`).children;
    expect(table.children[0].children).toMatchObject([{ children: text }]);
  },
);

test("fenceMarkdown cannot be closed from inside", () => {
  expect(fenceMarkdown("```\n", "diff")).toBe("````diff\n```\n````");
  expect(fenceMarkdown("`".repeat(300))).toBe("```\n<300 backticks>\n```");
});

test("writes the steps of the front matter, and the file of a sketch", async () => {
  const source =
    "---\nname: Retry\nrisk: high\ntodos:\n  - {content: Drop it, status: completed}\n---\n\n```3:4:src/a.ts\nlet a;\n```\n";
  const markdown = planToMarkdown(await readPlan(source, { standalone: true, path: "plan.md" }));
  expect(markdown).toMatch(/^# Retry\n/);
  expect(markdown).toContain("risk: high");
  expect(markdown).toContain("[x] Drop it");
  expect(markdown).toContain("`src/a.ts:3` · *Quotation, not checked*\n\n```ts\nlet a;");
});
