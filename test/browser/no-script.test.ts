import { expect, test } from "vitest";
import { planOpener, styleOf } from "./plan-page.ts";
import { plan, samplePlan } from "./plans.ts";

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

test("where a host's policy blocks scripts, a page has its contents and no empty gutter", async () => {
  const { page, server } = await open(plan(...[..."abcde"].map((name) => `## ${name}`)));
  const layout = async () => [
    await page.locator(".plan-contents").isVisible(),
    await styleOf(page.locator("body"), "padding-left"),
  ];
  expect(await layout()).toEqual([false, "264px"]);
  await page.route(server.url, async (route) => {
    const headers = { "content-type": "text/html", "content-security-policy": "script-src 'self'" };
    await route.fulfill({ response: await route.fetch(), headers });
  });
  await page.reload();
  expect(await layout()).toEqual([true, "0px"]);
});
