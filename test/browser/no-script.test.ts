import { expect, test } from "vitest";
import { planOpener } from "./plan-page.ts";
import { samplePlan } from "./plans.ts";

const open = planOpener();

test("without scripts, every line and note shows and no control does", async () => {
  const { page } = await open(samplePlan, { javaScriptEnabled: false });
  expect(await page.locator("td.c:visible").count()).toBe(12 + 3 + 3);
  expect(await page.getByRole("note").count()).toBe(4);
  expect(await page.locator(".plandiff :is(button, .pd-card[tabindex])").count()).toBe(0);
  expect(await page.getByText("File renamed with no change").isVisible()).toBe(true);
});

test("a screen reader gets the file, the counts, the columns and each line's kind", async () => {
  const { page } = await open(samplePlan, { javaScriptEnabled: false });
  const figure = page.getByRole("figure", { name: /^src\/store\/ ?cache\.ts$/ });
  const tree = await figure.ariaSnapshot();
  expect(tree).toContain("4 lines added, 2 lines removed");
  expect(tree).toContain('columnheader "Old line"');
  expect(tree).toContain('cell "Removed line: const ttl = 30;"');
  expect(tree).toContain('note "Lines 13-14, old side"');
});
