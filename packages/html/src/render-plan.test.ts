import { readFileSync } from "node:fs";
import { hasErrors } from "@plandiff/core";
import { readPlan, readPlanInHost } from "@plandiff/plan";
import { describe, expect, test } from "vitest";
import { renderPlanBody } from "./index.ts";
import { renderPlan } from "./public.ts";

const demo = readFileSync(new URL("../../../fixtures/demo/plan.mdx", import.meta.url), "utf8");
const codeDiff = (file: string) =>
  `<CodeDiff file="${file}">\n\n\`\`\`diff\n-a\n+b\n+c\n\`\`\`\n\n</CodeDiff>\n\n`;

function body(source: string) {
  const plan = readPlanInHost(source);
  if (hasErrors(plan.problems)) throw new Error(JSON.stringify(plan.problems));
  return renderPlanBody(plan);
}
const content = (source: string) => /<main[^>]*>(.*)<\/main>/s.exec(body(source).html)?.[1]?.trim();
const headings = (source: string) =>
  [...body(source).html.matchAll(/<(h\d) id="([^"]*)"/g)].map(([, tag, id]) => `${tag}#${id}`);

test("a plan gives the same bytes every time, however it was saved", async () => {
  const page = await renderPlan(demo);
  expect(await renderPlan(demo)).toBe(page);
  expect(await renderPlan(`\ufeff${demo.replaceAll("\n", "\r\n")}`)).toBe(page);
});

describe("the title", () => {
  test.each([
    ["---\ntitle: A\n---\n\n## B", "A", ["h1#a", "h2#b"]],
    ["---\ntitle: A\n---\n\n# A\n\n## B", "A", ["h1#a", "h2#b"]],
    ["---\ntitle: A\n---\n\n# B\n\n## C", "A", ["h1#a", "h2#b", "h3#c"]],
    ["---\ntitle: 1.10\n---", "1.10", ["h1#110"]],
    ["---\ntitle: [broken\n---\n\n# B", "B", ["h1#b"]],
    ["---\ntitle: Plan: retries\n---", "Plan: retries", ["h1#plan-retries"]],
    ['---\ntitle: "A"\nstatus: draft: two\n---', "A", ["h1#a"]],
    ["---\ntitle: `ttl` expires\n---", "ttl expires", ["h1#ttl-expires"]],
    ["---\n- a list\n---", "Plan", ["h1#plan"]],
    ["---\n---", "Plan", ["h1#plan"]],
    ["{/* note */}\n\n# A `b`\n\n# C", "A b", ["h1#a-b", "h2#c"]],
    ["", "Plan", ["h1#plan"]],
  ])("of %j", (source, title, expected) => {
    expect(body(source).title).toBe(title);
    expect(headings(source)).toEqual(expected);
  });

  test("shows a name between backticks as code", () => {
    expect(body("---\ntitle: A `<b>` c`\n---").html).toContain("A <code>&lt;b&gt;</code> c`</h1>");
  });

  test("is text", async () => {
    expect(await renderPlan("---\ntitle: </title><b>\n---")).not.toContain("</title><b>");
  });
});

test("headings skip no level and share no id", () => {
  expect(headings("# T\n\n### A\n\n##### A\n\n## !")).toEqual([
    "h1#t",
    "h2#a",
    "h3#a-1",
    "h2#section",
  ]);
  expect(headings("## Footnote label\n\na[^1]\n\n[^1]: x")).toContain("h2#footnote-label-1");
});

test("the summary counts a file once", () => {
  const { html } = body(codeDiff("a") + codeDiff("a") + codeDiff("b"));
  expect(html).toContain("2 files changed");
  expect(html).toContain("6 lines added, 3 removed");
  expect(body("Prose.").html).not.toContain("changed");
});

test("only a long plan has contents, which list its files even without headings", () => {
  expect(body(`## A\n\n${codeDiff("a")}`).html).not.toContain("<nav");
  const { html } = body([..."abcde"].map(codeDiff).join(""));
  const links = [...html.matchAll(/class="plan-file" href="#([^"]+)"/g)].map(([, id]) => id);
  expect(links).toHaveLength(5);
  expect(links).toEqual([...html.matchAll(/<figure id="([^"]+)"/g)].map(([, id]) => id));
});

describe("what an author writes", () => {
  test.each([
    'import a from "a"',
    "export const a = 1",
    "{process.exit(1)}",
    "<Chart />",
    "<Fence code='a' />",
    "<a href={a}>a</a>",
  ])("is refused when it is code: %s", async (source) => {
    await expect(renderPlan(source)).rejects.toMatchObject({ problems: [{ rule: "not-static" }] });
  });

  test("cannot bring a model of its own", async () => {
    await expect(renderPlan('<CodeDiff model="{}" />')).rejects.toThrow("model");
    await expect(renderPlan('a <CodeSnippet model="{}" /> b')).rejects.toThrow();
  });

  test.each([
    ["<script>alert(1)</script>", ""],
    ["<style>a</style>", ""],
    ['<iframe src="a.html" />', ""],
    ['<link rel="stylesheet" href="a.css" />', ""],
    ['<input type="checkbox" />', ""],
    ["{/* gone */}\n\na {/* gone */}b", "<p>a b</p>"],
    ["[a](javascript:alert(1))", "<p><a>a</a></p>"],
    ['a <a href=" JavaScript:alert(1)">b</a>', "<p>a <a>b</a></p>"],
    ["[a](data:text/html,b)", "<p><a>a</a></p>"],
    ["[a](../b.md#c)", '<p><a href="../b.md#c">a</a></p>'],
    [
      '<div id="a" class="plandiff" className="b" slot="note0" model="c" style="d" onclick="e">f</div>',
      "<div>f</div>",
    ],
    ["![a](https://example.com/a.png)", '<p><a href="https://example.com/a.png">a</a></p>'],
    ["[![a](a.png)](b)", '<p><a href="b"><span>a</span></a></p>'],
    ["![a](data:image/gif;base64,AA)", '<p><img src="data:image/gif;base64,AA" alt="a"/></p>'],
    ["![a](data:text/html,b)", "<p><span>a</span></p>"],
    ["a<br>b</br>", "<p>a<br/>b</p>"],
    [
      "<details open>\n<summary>a</summary>\nb\n</details>",
      '<details open=""><summary>a</summary><p>\nb</p></details>',
    ],
    ["a\u001b[31m ~~b~~", "<p>a&lt;U+001B&gt;[31m <del>b</del></p>"],
  ])("passes the allowlist: %j", (source, expected) => {
    expect(content(source)).toBe(expected);
  });

  test("cannot slip a style in as a cell's alignment", () => {
    const cell = (align: string) => content(`<table><tr><td align="${align}">a</td></tr></table>`);
    expect(cell("right")).toContain('<td align="right">');
    expect(cell("right;position:fixed")).toContain("<td>a</td>");
  });

  test("passes the allowlist inside a note too", () => {
    const note = '<Annotation lines="1">[a](javascript:b) ![c](d.png)</Annotation>';
    const html = content(`<CodeSnippet>\n\n\`\`\`\nx\n\`\`\`\n\n${note}\n\n</CodeSnippet>`);
    expect(html).toContain('<a>a</a> <a href="d.png">c</a>');
  });
});

test("a fence is coloured, keeps its blank lines and shows bidirectional controls", () => {
  const html = content("```js\nconst a = 1;\n\n// \u202e\n```");
  expect(html).toMatch(/<pd-k>const ?<\/pd-k>/);
  expect(html).toContain("\n\n");
  expect(html).toContain('data-code="202E"');
});

test("a Buffer is refused in plain words", async () => {
  await expect(renderPlan(Buffer.from(demo))).rejects.toThrow(
    "Buffer, expected the plan as a string",
  );
});

test.each(["\n", "\r\n", " \n", "  \n"])(
  "an alert whose first line ends in %j gets its title",
  (ending) => {
    const html = content(`> [!WARNING]${ending}> It drops a table.\n`);
    expect(html).toMatch(
      /markdown-alert-warning.*<\/svg>Warning<\/p>\s*<p>It drops a table\.<\/p>/s,
    );
    expect(html).not.toContain("[!");
  },
);

test.each(["video", "svg", "input", "picture", "kbd", "details", "mark"])(
  "<%s> has a warning if and only if the page leaves it out",
  async (tag) => {
    const plan = await readPlan(`<${tag}>a</${tag}>`, { standalone: true });
    const kept = renderPlanBody(plan).html.includes(`<${tag}`);
    expect(plan.problems.map(({ rule }) => rule)).toEqual(kept ? [] : ["dropped-tag"]);
  },
);

describe("front matter", () => {
  const todos = `todos:
  - {id: a, content: "Drop \`<old>\`", status: completed}
  - {id: b, content: Retry, status: in_progress}
  - Tell people`;
  const words = (source: string) =>
    content(source)
      ?.replace(/<[^>]*>/g, "")
      .replace(/\s+/g, " ");

  test("gives a title, a subtitle and steps as Cursor saves them", () => {
    const source = `---\nname: Uploads\noverview: Three tries.\n${todos}\n---\n\nText.`;
    expect(body(source).title).toBe("Uploads");
    expect(body(source).html).toContain('dir="auto">Three tries.</p>');
    expect(words(source)).toBe(
      "Steps · 1 of 3 done Drop &lt;old&gt; Retry (in progress) Tell people Text.",
    );
    expect(content(source)?.match(/checked=""/g)).toHaveLength(1);
  });

  test("leaves the title to a heading, and still shows the name", () => {
    const { title, html } = body(`---\nname: uploads\n${todos}\n---\n\n# Retry uploads`);
    expect(title).toBe("Retry uploads");
    expect(html).toContain("<dd>uploads</dd>");
  });

  test.each([
    "risk: kept",
    "constructor: kept",
    "owner:\n  team: kept",
    "author: [a, {b: kept}]",
    "description: One\noverview: kept",
    "todos:\n  - content: A\n    needs: [kept]",
    "todos:\n  - title: kept",
    "todos:\n  - content: Invalid: kept",
    "kept",
  ])("loses nothing of %j", (yaml) => {
    expect(words(`---\n${yaml}\n---\n`)).toContain("kept");
  });
});

describe("a sketch", () => {
  const page = (source: string) => renderPlan(source, { path: "plan.md" });
  const captions = async (source: string) =>
    [...(await page(source)).matchAll(/"plan-sketch"><figcaption>(.*?)<\/figcaption>/g)].map(
      ([, html]) => html?.replace(/(?:<[^>]*>)+/g, " ").trim(),
    );

  test.each([
    ["**File:** `src/a.ts`\n\n```ts\nlet a;\n```", ["src/a.ts Sketch, not checked"]],
    ["```12:13:src/a.ts\nlet a;\n```", ["src/a.ts:12 Quotation, not checked"]],
    ["```diff\n-a\n...\n+b\n```", ["Sketch, not checked"]],
    ["```diff\n-a\n+b\n```", []],
    ["**File:** `package.json`\n\n```js\nlet a;\n```", []],
    ["```sh\nnpm test\n```", []],
  ])("%j has its caption", async (source, expected) => {
    expect(await captions(source)).toEqual(expected);
  });

  test("takes its colours from the path that it cites", async () => {
    const code = async (info: string) =>
      /<pre class="plandiff-code".*?<\/pre>/.exec(await page(`~~~${info}\nlet a;\n~~~`))?.[0];
    expect(await code("12:13:src/a.ts")).toBe(await code("ts"));
    expect(await code("12:13:src/a.ts")).not.toBe(await code(""));
  });

  test("is never made of a broken diff that has `file=`, nor for a check", async () => {
    await expect(page("```diff file=a.ts\n-a\n...\n+b\n```")).rejects.toThrow();
    const { problems } = await readPlan("```diff\n-a\n...\n+b\n```", { path: "plan.md" });
    expect(hasErrors(problems)).toBe(true);
  });
});
