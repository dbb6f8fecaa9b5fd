import { expect, test } from "vitest";
import { readPlanInHost } from "../read-in-host.ts";
import { applyEdits } from "./apply-edits.ts";
import { rewriteFence } from "./rewrite-fence.ts";

const plan = (body, marks = "```") =>
  `<CodeDiff file="a">\n\n${marks}diff\n--- a/a\n+++ /dev/null\n${body}${marks}\n\n</CodeDiff>\n`;

test.each([
  ["as it is", (text) => text],
  ["with CRLF", (text) => text.replaceAll("\n", "\r\n")],
  ["in a quote in a list", (text) => `- Step\n\n${text.replace(/^(?!$(?!\n))/gm, "  > ")}`],
])("rewrites the end of a fence %s", (_, form) => {
  const rewritten = (from, to) => {
    const { source, blocks } = readPlanInHost(form(plan(from)));
    return applyEdits(source, rewriteFence(source, blocks[0].fence, 3, to), []).text;
  };
  expect(rewritten("-a\n-b\n", "-c\n")).toBe(form(plan("-c\n")));
  expect(rewritten("", "-c\n")).toBe(form(plan("-c\n")));
  expect(rewritten("-a\n", " ````\n ```\n")).toBe(form(plan(" ````\n ```\n", "`````")));
});
