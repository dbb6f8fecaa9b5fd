import { revealHidden, type Snapshot, summarize } from "@plandiff/core";
import fc from "fast-check";
import type { Nodes } from "mdast";
import { format } from "prettier";
import remarkFrontmatter from "remark-frontmatter";
import remarkGfm from "remark-gfm";
import remarkMdx from "remark-mdx";
import remarkParse from "remark-parse";
import { unified } from "unified";
import { expect, test } from "vitest";
import { seed } from "../../../../test/seed.ts";
import { readPlanInHost } from "../read-in-host.ts";
import { writePlan } from "./write-plan.ts";

const patch = "diff --git a/a.ts b/a.ts\n--- a/a.ts\n+++ b/a.ts\n@@ -8,2 +8,2 @@\n-a\n+b\n c\n";
const files = [{ path: "a.ts", status: "modified", added: 1, removed: 1, binary: false, patch }];
const snapshot = { target: { kind: "patch" }, summary: summarize(files), files } as Snapshot;
const planWith = (text: string) =>
  writePlan(snapshot, {
    summary: text,
    files: [{ path: "a.ts", note: text, annotations: [{ side: "old", start: 8, end: 9, text }] }],
  });

const parser = unified().use([remarkParse, remarkMdx, remarkGfm, remarkFrontmatter]);
const flatten = (node: Nodes): Nodes[] =>
  "children" in node ? [node, ...node.children.flatMap(flatten)] : [node];
const bare = (text: string) => text.replace(/[\s`]/g, "");

function expectText(source: string, text: string) {
  expect(readPlanInHost(source).problems, source).toEqual([]);
  const nodes = flatten(parser.parse(source));
  const markup = nodes
    .filter(({ type }) => !["root", "yaml", "paragraph", "text", "inlineCode"].includes(type))
    .map((node) => ("name" in node ? node.name : node.type));
  expect(markup, source).toEqual(["CodeDiff", "code", "Annotation"]);
  const words = nodes.map((node) =>
    node.type === "text" || node.type === "inlineCode" ? node.value : "",
  );
  const given = revealHidden(text.replaceAll("\r\n", "\n"));
  expect(bare(words.join("")), source).toBe(bare(`${given}${given}${given}`));
}

const pieces = [
  ..."`*_[](){}<>&~|#$:!-+=\\/\"'.@^;1a ".split(""),
  ...["\n", "\n\n", "\r", "\t", "\u00a0", "\u202e", "é", "```", "---", "1. ", " ", " ", "`"],
  ...["import ", "export ", "</Annotation>", "</CodeDiff>", "<b>", "{/*", "*/}", "<!--", "-->"],
  ...["&amp;", "&#60;", "[^1]", "https://a.example", "www.a.example", "me@a.example", "{1+1}"],
];

test("any note stays text, before Prettier and after", async () => {
  const texts = fc.array(fc.constantFrom(...pieces), { minLength: 1, maxLength: 9 });
  await fc.assert(
    fc.asyncProperty(texts, async (parts) => {
      const text = parts.join("");
      fc.pre(text.trim() !== "");
      const plan = planWith(text);
      expectText(plan, text);
      expectText(await format(plan, { parser: "mdx" }), text);
    }),
    { seed, numRuns: 100 },
  );
});
