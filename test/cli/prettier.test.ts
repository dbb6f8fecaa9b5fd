import { cp } from "node:fs/promises";
import { join } from "node:path";
import { format } from "prettier";
import { describe, expect, test } from "vitest";
import { planModel, readPlanInHost } from "../../packages/plan/src/index.ts";
import { fixturesFolder } from "../fixtures.ts";
import { tempFolder } from "./run-cli.ts";
import { runInProcess } from "./run-in-process.ts";
import { validFixtures } from "./valid-fixtures.ts";

/** A note's words, marks and code, whatever way its paragraphs are wrapped. */
function content(node) {
  if (node.type === "text") return node.value.replace(/\s+/g, " ");
  const inside = node.children?.map(content).join("") ?? node.value ?? "";
  return node.type === "paragraph" ? inside : `<${node.type} ${node.url ?? ""}>${inside}</>`;
}

/** All that a plan says, less the places and hashes that any edit moves. */
function read(source: string) {
  const plan = readPlanInHost(source);
  const { problems } = plan;
  const blocks = planModel(plan).blocks.map(({ id, line, ...block }, index) => ({
    ...block,
    notes: plan.blocks[index].annotations.map(({ body }) => body.map(content).join("").trim()),
  }));
  return { blocks, problems: problems.map(({ rule, message, hint }) => ({ rule, message, hint })) };
}

const prettier = (source: string, options = {}) => format(source, { parser: "mdx", ...options });

/** The fixtures that Prettier damages, and the rule that says so. */
const damaged = {
  "rules/fence-closed-early/good-indented-closer.mdx": "fence-flattened",
  "rules/fence-flattened/good-touching.mdx": "fence-flattened",
  "rules/identical-lines/good-line-ending.mdx": "identical-lines",
};
/** With every CR gone this is a valid diff of an LF file, so nothing in the plan can tell. */
const losesCr = "cases/crlf-content.mdx";
/** Prettier formats a snippet as code in its language, and the result is a valid snippet too. */
const losesSnippetLayout = "demo/plan.mdx";

const lessSnippetLines = ({ blocks, problems }) => ({
  blocks: blocks.map(({ lines, ...block }) => block),
  problems,
});

describe.each([
  {},
  { proseWrap: "always", printWidth: 40 },
  { proseWrap: "never", useTabs: true, singleQuote: true, jsxSingleQuote: true },
  { endOfLine: "crlf", tabWidth: 4 },
])("after Prettier with %j", (options) => {
  test.each(validFixtures())(
    "$file is the same, or says what happened",
    async ({ file, source }) => {
      const before = read(source);
      const after = read(await prettier(source, options));
      if (file in damaged) {
        expect(after.problems.map(({ rule }) => rule)).toEqual([damaged[file]]);
        expect(after.problems[0].message + after.problems[0].hint).toContain("Prettier");
      } else if (file === losesCr) {
        expect(after).not.toEqual(before);
        expect(after).toEqual(read(source.replaceAll("\r", "")));
      } else if (file === losesSnippetLayout) {
        expect(after).not.toEqual(before);
        expect(lessSnippetLines(after)).toEqual(lessSnippetLines(before));
        const guarded = source.replace(/<CodeSnippet.*\n\n/g, "$&{/* prettier-ignore */}\n");
        expect(read(await prettier(guarded, options))).toEqual(before);
      } else {
        expect(after).toEqual(before);
      }
    },
  );
});

describe("the advice holds:", () => {
  const plan = (body: string, above = "") =>
    `<CodeDiff file="a.md">\n\n${above}\`\`\`diff\n@@ -1 +1 @@\n${body}\`\`\`\n\n</CodeDiff>\n`;
  const ignore = "{/* prettier-ignore */}\n";
  const rulesAfter = async (source) =>
    read(await prettier(source)).problems.map(({ rule }) => rule);

  test("prettier-ignore keeps trailing spaces", async () => {
    expect(await rulesAfter(plan("-a  \n+a\n"))).toEqual(["identical-lines"]);
    expect(read(await prettier(plan("-a  \n+a\n", ignore)))).toEqual(read(plan("-a  \n+a\n")));
  });

  test("it does not keep line endings", async () => {
    expect(await rulesAfter(plan("-a\r\n+a\n", ignore))).toEqual(["identical-lines"]);
  });
});

test("verify notices the snippet that Prettier has formatted", async () => {
  const { source } = validFixtures().find(({ file }) => file === losesSnippetLayout);
  const cwd = await tempFolder({ "before.mdx": source, "after.mdx": await prettier(source) });
  await cp(join(fixturesFolder, "demo/repo"), cwd, { recursive: true });
  expect(await runInProcess(["verify", "before.mdx"], { cwd })).toMatchObject({ code: 0 });
  expect(await runInProcess(["verify", "after.mdx"], { cwd })).toMatchObject({
    code: 1,
    stdout: expect.stringContaining("const response = await fetch"),
  });
});
