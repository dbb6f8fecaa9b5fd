import { expect, test } from "vitest";
import { boxOf, chooseView, planOpener, shownViews, styleOf } from "./plan-page.ts";
import { annotation, cacheDiff, codeDiff, plan, samplePlan, snippet } from "./plans.ts";

const open = planOpener();

test("at 320 px nothing scrolls sideways or is cut off", async () => {
  const long = "x".repeat(300);
  const line = 9007199254740990;
  const wide = codeDiff(
    `file="${"folder/".repeat(12)}${long}.ts" showLineNumbers showLineCounts`,
    [
      `@@ -${line} +${line} @@ ${long}`,
      `-${long}`,
      `+${long}${" ".repeat(80)}`,
      "\\ No newline at end of file",
    ],
    annotation(`lines="${line}"`, `\`${long}\`\n\n\`\`\`\n${long}\n\`\`\``),
  );
  const { page } = await open(plan(cacheDiff, wide, snippet), {
    viewport: { width: 320, height: 640 },
  });
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(320);
  const overflowing = await page
    .locator(".plandiff :is(table, figcaption, td, pre)")
    .evaluateAll((all) =>
      all.filter((node) => node.scrollWidth > node.clientWidth + 1).map((node) => node.outerHTML),
    );
  expect(overflowing).toEqual([]);
});

test.each([7, 12345, 1234567])("the gutter holds line %i on one row", async (line) => {
  const { page } = await open(
    plan(codeDiff('file="a" showLineNumbers', [`@@ -${line} +${line} @@`, "-a", "+b"])),
  );
  const cell = page.locator("td:nth-last-child(2)").last();
  const lineHeight = Number.parseFloat(await styleOf(cell, "line-height"));
  expect((await boxOf(cell)).height).toBeLessThan(1.5 * lineHeight);
});

test("a host's table and prose styles change nothing", async () => {
  const { page } = await open(samplePlan, { bypassCSP: true });
  const figure = page.getByRole("figure").first();
  await page.evaluate(() => document.body.classList.add("markdown", "docs"));
  const look = () =>
    figure.locator(":visible").evaluateAll((all) =>
      all.map((node) => {
        const { width, height, color, background, border, textDecoration } = getComputedStyle(node);
        return [node.tagName, width, height, color, background, border, textDecoration].join(" ");
      }),
    );
  const before = await look();
  await page.addStyleTag({
    content: `
      .markdown.docs table { display: block; width: max-content; margin: 1em 0; border-collapse: collapse }
      .markdown.docs table tr:nth-child(2n), .markdown.docs thead { background: pink; border-top: 1px solid }
      .markdown.docs table :is(th, td) { padding: 12px; border: 1px solid; vertical-align: middle }
      .markdown.docs :is(p, ul, li, figcaption) { margin: 2em 0; list-style: none }
      .markdown.docs :is(a, code, ins, del, button) { color: red; text-decoration: overline }`,
  });
  expect(await look()).toEqual(before);
});

test("print gives the whole unified diff, light and with no controls", async () => {
  const { page } = await open(samplePlan, { colorScheme: "dark" });
  await chooseView(page, "Split");
  await page.emulateMedia({ media: "print" });
  expect(await shownViews(page)).toEqual(["Unified", "Unified"]);
  expect(await page.getByRole("note").count()).toBe(4);
  expect(await page.getByRole("button").count()).toBe(0);
  expect(await styleOf(page.getByRole("figure").first(), "background-color")).toBe(
    "rgb(255, 255, 255)",
  );
});
