import type { Page } from "playwright-core";
import { describe, expect, test } from "vitest";
import { renderPlan } from "../../packages/html/src/public.ts";
import { boxOf, chooseView, planOpener, views } from "./plan-page.ts";
import { cacheDiff, filler, plan } from "./plans.ts";

const open = planOpener();
const source = plan(filler, cacheDiff, filler);

const markedCode = (page: Page) =>
  page.locator(":is(tr[data-target] > .c, td[data-target] + .c):visible");

const number = (page: Page, side: "o" | "n", line: number) =>
  page.locator(`td:nth-last-child(${side === "o" ? "n + 3" : 2}):not(.c):visible`, {
    hasText: `${line}`,
  });

async function expectMarkedOnScreen(page: Page, code: string): Promise<void> {
  await expect
    .poll(() => markedCode(page).allTextContents())
    .toEqual([expect.stringContaining(code)]);
  await expect
    .poll(async () => Math.abs((await boxOf(markedCode(page))).top - 400))
    .toBeLessThan(100);
}

describe.each(views)("%s view", (view) => {
  test("a click marks the line and sets the address, without moving the page", async () => {
    const { page } = await open(source);
    await chooseView(page, view);
    const id = await page.getByRole("figure").getAttribute("id");
    await number(page, "o", 13).hover();
    const scrolled = await page.evaluate(() => scrollY);
    await number(page, "o", 13).click();
    expect(new URL(page.url()).hash).toMatch(new RegExp(`^#${id}-f\\w+-L13$`));
    expect(await number(page, "o", 13).getByRole("link").getAttribute("href")).toBe(page.url());
    expect(await page.evaluate(() => scrollY)).toBe(scrolled);

    await chooseView(page, view === "Split" ? "Unified" : "Split");
    expect(await markedCode(page).textContent()).toContain("ttl = 30");
  });

  test("a link scrolls to its line, on load and when the address changes", async () => {
    const { page, server } = await open(source);
    await chooseView(page, view);
    const id = await page.getByRole("figure").getAttribute("id");
    await page.goto(`${server.url}elsewhere#${id}-R13`);
    await expectMarkedOnScreen(page, "Seconds, as configured");
    await page.evaluate(() => scrollTo({ top: 0, behavior: "instant" }));
    await page.goto(`${server.url}elsewhere#${id}-L15`);
    await expectMarkedOnScreen(page, "if (entry) return");
  });
});

test("a link survives an edit to the plan's prose", async () => {
  const { page, server } = await open(source);
  const id = await page.getByRole("figure").getAttribute("id");
  server.replace(await renderPlan(`${source}\nA new ending.\n`));
  await page.goto(`${server.url}edited#${id}-R17`);
  expect(await page.getByRole("figure").getAttribute("id")).not.toBe(id);
  await expectMarkedOnScreen(page, "cache.miss");
});

test("an address that names no line marks none", async () => {
  const { page, server } = await open(source);
  const id = await page.getByRole("figure").getAttribute("id");
  for (const [index, hash] of [`${id}-R999`, "gone-away-L13", '"]%-L1'].entries()) {
    await page.goto(`${server.url}${index}#${hash}`);
    expect(await markedCode(page).count()).toBe(0);
  }
});
