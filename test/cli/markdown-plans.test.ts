import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { checkPlan, fixPlan, planToPatch, verifyPlan } from "../../packages/api/src/public.ts";
import { hasErrors } from "../../packages/core/src/index.ts";
import { renderPlan } from "../../packages/html/src/public.ts";
import { isMarkdownPlan } from "../../packages/plan/src/index.ts";
import { seed } from "../seed.ts";
import { tempFolder } from "./run-cli.ts";
import { runInProcess } from "./run-in-process.ts";

const path = "plan.md";
const hunk = "@@ -1,2 +1,2 @@\n one\n-two\n+2\n";
const header = (name) => `--- a/${name}\n+++ b/${name}\n`;
const fence = (info = 'diff file="a.txt"', body = hunk) => `\`\`\`${info}\n${body}\`\`\`\n`;
const indent = (text, prefix) => text.replace(/^(?=.|\n)/gm, prefix);
const codeDiff = `<CodeDiff file="a.txt">\n\n${fence("diff")}\n</CodeDiff>\n`;
const code = async () => ({
  path,
  repo: await tempFolder({ "a.txt": "one\ntwo\n", "b.txt": "one\ntwo\n" }),
});
const rulesOf = async (plan) => (await checkPlan(plan, { path })).problems.map(({ rule }) => rule);

test("garbage in a fence is an error", async () => {
  const plan = fence("diff", `${header("q.ts")}@@ -1,9 +1,2 @@\n a\n-b\n+c\ngarbage\n`);
  expect(await rulesOf(plan)).toContain("diff-line");
});

describe.each([
  [
    "prose that MDX refuses",
    (plan) => `<!-- draft -->\nPromise<void> in <200ms for {id}.\n\n${plan}`,
  ],
  ["CRLF and a BOM", (plan) => `\ufeff${plan.replaceAll("\n", "\r\n")}`],
  ["tildes", (plan) => plan.replaceAll("```", "~~~")],
  ["a list", (plan) => `1. Step\n${indent(plan, "   ")}2. Next\n`],
  ["a list indented with tabs", (plan) => `- Step\n\n${indent(plan, "\t")}`],
  ["a quote", (plan) => indent(plan, "> ")],
  ["details", (plan) => `<details>\n<summary>More</summary>\n\n${plan}\n</details>\n`],
  ["a table of HTML", (plan) => `<table><tr><td>\n\n${plan}\n</td></tr></table>\n`],
  [
    "front matter and indented code",
    (plan) => `---\ntitle: A\n---\n\n    a < b {\n\n<br>\n\n${plan}`,
  ],
  ["many tags that need no end", (plan) => `${"a<br>b\n\n".repeat(300)}${plan}`],
  [
    "a quoted component",
    (plan) => `No \`<CodeDiff>\` {\n\n\`\`\`\`mdx\n${codeDiff}\`\`\`\`\n\n${plan}`,
  ],
])("with %s", (_, wrap) => {
  test("a fence is repaired, verified, patched and shown", async () => {
    const options = await code();
    const { text, problems } = await fixPlan(wrap(fence(undefined, "one\n-two\n+2\n")), options);
    expect({ text, problems }).toEqual({ text: wrap(fence()), problems: [] });
    expect(await verifyPlan(text, { ...options, expect: "pending" })).toMatchObject({
      problems: [],
      results: [{ file: "a.txt", state: "pending" }],
    });
    expect(String((await planToPatch(text, options)).patch)).toContain(header("a.txt") + hunk);
    expect(await renderPlan(text, { path })).toContain("Added line");
  });

  test("a fence with several files is split", async () => {
    const bodies = ["a.txt", "b.txt", "c.txt"].map((name) => header(name) + hunk);
    const plan = wrap(fence("diff", bodies.join("")));
    expect(await rulesOf(plan)).toEqual(["multi-file"]);
    const { text } = await fixPlan(plan, { path });
    expect(await checkPlan(text, { path })).toMatchObject({
      problems: [],
      blocks: [{ file: "a.txt" }, { file: "b.txt" }, { file: "c.txt" }],
    });
  });
});

test.each([
  ["diff file=a.txt", hunk],
  [" DIFF {1,2} file='a.txt' showLineNumbers", hunk],
  ['patch title="a.txt"', hunk],
  ["diff", header("a.txt") + hunk],
  ['diff title="Before"', header("a.txt") + hunk],
  ['diff title="b.txt" file="a.txt"', hunk],
])("```%s names its file", async (info, body) => {
  const found = await checkPlan(fence(info, body), { path });
  expect(found).toMatchObject({ problems: [], blocks: [{ file: "a.txt" }] });
});

test("a fence that names no file is skipped, and passes neither `expect` nor `patch`", async () => {
  const options = await code();
  const plan = `${fence()}\n${fence('diff title="Use a digit"')}`;
  expect(await verifyPlan(plan, options)).toMatchObject({
    problems: [],
    results: [{ state: "pending" }, { state: "skipped", reason: expect.stringContaining("file=") }],
  });
  expect(await verifyPlan(plan, { ...options, expect: "pending", exclude: ["*"] })).toMatchObject({
    problems: [{ rule: "unexpected-state" }],
  });
  expect(await planToPatch(plan, options)).toMatchObject({
    problems: [{ rule: "unpatchable" }],
    patch: undefined,
  });
});

test.each([
  ["hidden-block", `[^a]: Text.\n\n${indent(fence(), "    ")}`],
  ["hidden-block", `<div hidden>\n\n${fence()}\n</div>\n`],
  ["hidden-block", `<template>\n\n${fence()}`],
  ["hidden-block", `Text <div hidden>\n\n${fence()}`],
  ["hidden-block", `> <!-- open\n\n${fence()}`],
  ["hidden-block", `<div><!--\n\n${fence()}\n-->\n`],
  ["hidden-block", `<div title="\n\n${fence()}`],
  ["missing-fence", `<details>\n${fence()}</details>\n`],
  ["missing-fence", `<!-- open\n\n${fence()}`],
  ["missing-fence", fence().slice(0, -4)],
  ["fence-indent", `Text.\n\n${indent(fence(), "    ")}`],
  ["fence-indent", `- Step\n\n${indent(fence(), "\t\t")}`],
  ["fence-indent", '- Step\n  ```diff file="a.txt"\n  -one\n+1\n  ```\n'],
  ["fence-closed-early", fence(undefined, "-a\n+b\n ```\n-c\n+d\n")],
])("%s is the one problem of %j", async (rule, plan) => {
  expect(await rulesOf(plan)).toEqual([rule]);
  expect(await isMarkdownPlan(plan)).toBe(true);
});

test.each([
  ["a comment", `<!--\n\n${fence()}\n-->\n`],
  ["a longer fence", `\`\`\`\`md\n${fence()}\`\`\`\`\n`],
])("a fence in %s is no part of the plan", async (_, plan) => {
  expect(await checkPlan(plan, { path })).toMatchObject({ problems: [], blocks: [] });
  expect(await isMarkdownPlan(plan)).toBe(false);
});

test("a page keeps prose as it was typed, and sanitises HTML", async () => {
  const plan = `Promise<void> and Set<B> for /users/{id}, <kbd>K</kbd>.<!-- secret -->

<p onclick="steal()"><a href="javascript:steal()">a</a><script>steal()</script></p>`;
  const page = await renderPlan(plan, { path });
  expect(page).toContain("Promise&lt;void&gt; and Set&lt;B&gt; for /users/{id}, <kbd>K</kbd>.");
  expect(page).not.toMatch(/steal|secret/);
});

test.each(["plan.mdx", path])("in %s, a bare fence beside a block is warned of", async (name) => {
  const options = { ...(await code()), path: name };
  const plan = `${codeDiff}\n${fence("diff", header("b.txt") + hunk)}\n${fence("diff")}`;
  const problems = [{ rule: "bare-diff", message: expect.stringContaining("b.txt") }];
  expect(await checkPlan(plan, options)).toMatchObject({ problems: [], blocks: [{ line: 1 }] });
  expect(await verifyPlan(plan, options)).toMatchObject({ problems });
  expect(await planToPatch(plan, options)).toMatchObject({ problems });
});

test("the blocks that verify and patch see are the blocks that the page shows", async () => {
  const piece = fc.constantFrom(
    ...[fence(), fence("diff"), indent(fence(), "> "), indent(fence(), "  "), "\n", "\n", "\n"],
    ...["<!--", "-->", "<div>", "</div>", "<details>", "<table>", "<td>", "<b>", "</b>", "<p>"],
    ...[
      "<template>",
      "<script>",
      "<select>",
      "<svg>",
      '<a b="',
      "<plandiff-node>",
      "- ",
      "[^a]: ",
      "text",
    ],
  );
  let blocksCompared = 0;
  const property = fc.asyncProperty(fc.array(piece, { maxLength: 12 }), async (pieces) => {
    const plan = pieces.join("\n");
    const { problems, blocks } = await checkPlan(plan, { path });
    if (hasErrors(problems)) return;
    const figures = (await renderPlan(plan, { path })).matchAll(/<figure id="([^"]+)"/g);
    expect(Array.from(figures, ([, id]) => id)).toEqual(blocks.map(({ id }) => id));
    blocksCompared += blocks.length;
  });
  await fc.assert(property, { seed, numRuns: 400 });
  expect(blocksCompared).toBeGreaterThan(50);
});

test("a search of a folder takes a .md only if a diff fence in it has `file=`", async () => {
  const cwd = await tempFolder({
    "a.txt": "one\ntwo\n",
    "docs/plan.md": `<!-- draft -->\n${fence()}`,
    "docs/CHANGELOG.md": fence('diff title="a.txt"', `${header("a.txt")}garbage\n`),
    "docs/latin.md": Buffer.from("caf\xe9", "latin1"),
  });
  for (const argument of ["docs", "docs/**"]) {
    const { stdout, stderr, code } = await runInProcess(["verify", "--format=json", argument], {
      cwd,
    });
    expect(code).toBe(0);
    expect(JSON.parse(stdout)).toMatchObject({ files: 1, results: [{ plan: "docs/plan.md" }] });
    expect(stderr).toMatch(/^warning: skipped docs\/CHANGELOG.md, [^\n]*\n$/);
  }
});

test("a search of a folder takes any .md that has a review file", async () => {
  const cwd = await tempFolder({
    "plans/a.md": fence("diff", `${header("a.txt")}garbage\n`),
    "plans/a.review.json": '{ "schemaVersion": 1, "threads": [], "verdicts": [] }',
  });
  expect(await runInProcess(["check", "plans"], { cwd })).toMatchObject({ code: 1, stderr: "" });
});

test.each([
  ["a Markdown plan", fence(undefined, `${hunk}garbage\n`), 1],
  [
    "one that mentions a component",
    `Not \`<CodeDiff>\`.\n\n${fence(undefined, `${hunk}garbage\n`)}`,
    1,
  ],
  ["a Markdown list", fence("files", "M ../outside\n"), 1],
  ["an MDX plan with an illustration", `${codeDiff}\n${fence(undefined, "garbage\n")}`, 0],
  ["a page with only an illustration", fence("diff", "garbage\n"), 0],
])("standard input is read in its own format: %s", async (_, input, exitCode) => {
  const { code, stdout } = await runInProcess(["check", "-"], { cwd: await tempFolder(), input });
  expect(code, stdout).toBe(exitCode);
});
