import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { checkPlan, planToPatch, verifyPlan } from "../../packages/api/src/public.ts";
import { hasErrors } from "../../packages/core/src/index.ts";
import { renderPlan } from "../../packages/html/src/public.ts";
import { mentionsComponents, planModel, readPlan } from "../../packages/plan/src/index.ts";
import { mutatedPlanWithBlocks } from "../mutated-plans.ts";
import { seed } from "../seed.ts";
import { tempFolder } from "./run-cli.ts";

const codeDiff = (line = "2") =>
  `<CodeDiff file="a.txt">\n\n\`\`\`diff\n@@ -1,2 +1,2 @@\n one\n-two\n+${line}\n\`\`\`\n\n</CodeDiff>\n`;
const inside = (tag, body = codeDiff()) => `<${tag}>\n\n${body}\n</${tag.split(" ")[0]}>\n`;
const footnote = `[^a]: Text.\n\n${codeDiff().replace(/^(?=.)/gm, "    ")}`;

describe("a diff that a page may not show", () => {
  test.each([
    ["a footnote", footnote],
    ["a footnote", `See[^a].\n\n${footnote}`],
    ...["template", "script", "noscript", "dialog", "textarea", "video", "svg", "rp"].map((tag) => [
      `\`<${tag}>\``,
      inside(tag),
    ]),
    ["`<template>`", inside("template", inside("Tabs", inside("div")))],
    ["`<div>` with the attribute `hidden`", inside("div hidden")],
    ["`<div>` with the attribute `style`", inside('div style="display: none"')],
    ["`<div>` with the attribute `style`", inside('div style="--plandiff-radius: 0; opacity: 0"')],
    ["`<div>` with the attribute `style`", inside('div style={{ "--plandiff-radius": 0, ...a }}')],
    ["`<div>` with a spread", inside("div {...props}")],
    ["`<my-tabs>` with the attribute `popover`", inside("my-tabs popover")],
  ])("is refused by check, verify and patch inside %s", async (container, plan) => {
    const repo = await tempFolder({ "a.txt": "one\ntwo\n" });
    const problems = [
      { rule: "hidden-block", message: expect.stringContaining(`inside ${container},`) },
    ];
    expect(await checkPlan(plan)).toMatchObject({ problems, blocks: [] });
    expect(await verifyPlan(plan, { repo })).toMatchObject({ problems });
    expect(await planToPatch(plan, { repo })).toMatchObject({ problems, patch: undefined });
  });

  test.each([
    "details",
    'div class="wide" data-step="1"',
    'div style="--plandiff-accent: light-dark(#0b6470, #5fd4e3); --plandiff-radius: 0"',
    'div style={{ "--plandiff-accent": "teal", "--plandiff-radius": 0 }}',
    "Tabs hidden",
    "ui.card",
    "my-tabs",
    "",
  ])("does not include one inside <%s>", async (tag) => {
    expect(await checkPlan(inside(tag))).toMatchObject({ problems: [], blocks: [{ line: 3 }] });
  });
});

test("a page marks a character that draws nothing, in a diff and in prose", async () => {
  const page = await renderPlan(`Do\u{e0041} it 👩\u200d💻\n\n${codeDiff("a,\u3164")}`);
  expect(page).toContain('title="U+3164" data-code="3164"');
  expect(page).toContain("Do&lt;U+E0041&gt; it 👩\u200d💻");
});

test("the blocks that verify and patch see are the blocks that the page shows", async () => {
  let blocksCompared = 0;
  const property = fc.asyncProperty(mutatedPlanWithBlocks, async (source) => {
    const plan = await readPlan(source);
    fc.pre(!hasErrors(plan.problems));
    const page = await renderPlan(source).catch(({ problems }) => {
      // Only what needs a site may keep such a plan from having a page: code, or a docs host's syntax.
      const errors = problems.filter(({ severity }) => severity === "error");
      const isForHost = !mentionsComponents(source) || /<!--|\$|\{#/.test(source);
      const rules = errors.flatMap(({ rule }) => (isForHost && rule === "mdx-syntax" ? [] : rule));
      expect(rules.filter((rule) => rule !== "not-static")).toEqual([]);
    });
    fc.pre(page !== undefined);
    // An id is a hash of the block's file and lines, so equal ids mean equal content.
    const shown = Array.from(
      page.matchAll(/<figure id="([^"]+)" class="plandiff /g),
      ([, id]) => id,
    );
    expect(shown).toEqual(planModel(plan).blocks.map(({ id }) => id));
    blocksCompared += shown.length;
  });
  await fc.assert(property, { seed, numRuns: 200 });
  expect(blocksCompared).toBeGreaterThan(100);
});
