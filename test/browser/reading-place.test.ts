import type { Page } from "playwright-core";
import { describe, expect, test } from "vitest";
import { frames } from "./chromium.ts";
import { largePlan } from "./large-plan.ts";
import { boxOf, chooseView, codeCell, planOpener, views } from "./plan-page.ts";
import { codeDiff, filler, plan } from "./plans.ts";

const open = planOpener(["--enable-smooth-scrolling"]);
const source = largePlan();
const viewport = { width: 1366, height: 768 };
const file = "v4/classic/schemas.js";

const figureOf = (page: Page) => page.locator(`.plandiff[data-source*="${file}"]`);

/** Opens the large plan with every diff unfolded. */
async function openLarge(text = source) {
  const opened = await open(text, { viewport });
  await opened.page.locator("[data-folded] .frame-unfold").evaluateAll((buttons) => {
    for (const button of buttons) button.click();
    scrollTo({ top: 0, behavior: "instant" });
  });
  return opened;
}

/** Waits until every diff has followed the switch. */
async function switched(page: Page, view: string): Promise<void> {
  await page.waitForFunction(
    (name) => !document.querySelector(`.plandiff[data-revision]:not([data-view=${name}])`),
    view.toLowerCase(),
  );
  await frames(page);
}

/** Clicks a stuck header's switch. A locator's click would scroll to it first. */
async function clickSwitch(page: Page, view: string): Promise<void> {
  const { x, y } = await boxOf(figureOf(page).locator(`[value=${view.toLowerCase()}]`));
  await page.mouse.click(x + 10, y + 10);
}

/** Scrolls a context line from deep in a long diff to just under the header, and gives its number. */
function readDeep(page: Page): Promise<string> {
  return figureOf(page).evaluate((figure) => {
    const lines = [...figure.querySelectorAll("tbody > tr:not(.h, :has(.a, .r), .a, .r)")].filter(
      (row) => row.checkVisibility(),
    );
    const row = lines[Math.floor(lines.length * 0.7)];
    row.scrollIntoView({ behavior: "instant" });
    const edge = figure.querySelector("figcaption").getBoundingClientRect().bottom;
    scrollBy({ top: row.getBoundingClientRect().top - edge, behavior: "instant" });
    return row.querySelector("td:nth-last-child(2)").textContent;
  });
}

/** Where a line of the long diff is in the window. */
function topOf(page: Page, line: string): Promise<number> {
  return figureOf(page).evaluate(
    (figure, line) =>
      [...figure.querySelectorAll("td:nth-last-child(2)")]
        .find((cell) => cell.textContent === line && cell.checkVisibility())
        .getBoundingClientRect().top,
    line,
  );
}

const distanceToEnd = (page: Page) =>
  page.evaluate(() => document.documentElement.scrollHeight - innerHeight - scrollY);

test("switching views keeps the line being read in its place, there and back", async () => {
  const { page } = await openLarge();
  expect(await page.locator("td.c").count()).toBeGreaterThan(4000);
  const line = await readDeep(page);
  const top = await topOf(page, line);
  for (const view of ["Split", "Unified"]) {
    await clickSwitch(page, view);
    expect(Math.abs((await topOf(page, line)) - top)).toBeLessThan(2);
    await switched(page, view);
    expect(Math.abs((await topOf(page, line)) - top)).toBeLessThan(2);
  }
});

test("switching back returns to the removed line, not to the one that faced it", async () => {
  const lines = (marker: string, word: string) =>
    Array.from({ length: 90 }, (_, n) => `${marker}${word}${n}end`);
  const diff = codeDiff(`file="${file}"`, [...lines("-", "old"), ...lines("+", "new")]);
  const { page } = await open(plan(diff, filler));
  await codeCell(page, "old30end").evaluate((cell) => cell.scrollIntoView());
  const { top } = await boxOf(codeCell(page, "old30end"));
  for (const view of ["Split", "Unified"]) {
    await clickSwitch(page, view);
    expect(Math.abs((await boxOf(codeCell(page, "old30end"))).top - top)).toBeLessThan(2);
  }
});

describe.each(views)("in the %s view", (view) => {
  test("a reload keeps the place, though the address names an earlier line", async () => {
    const { page } = await openLarge();
    await page.locator("td:nth-last-child(2):not(:empty)").first().click();
    const line = await readDeep(page);
    const top = await topOf(page, line);
    await clickSwitch(page, view);
    await page.reload();
    await switched(page, view);
    expect(Math.abs((await topOf(page, line)) - top)).toBeLessThan(2);
    expect(await page.locator("tr[data-target]").count()).toBe(1);
  });

  test("End reaches the end, even straight after a switch", async () => {
    const { page } = await openLarge();
    await chooseView(page, view);
    await page.keyboard.press("End");
    await switched(page, view);
    await expect.poll(() => distanceToEnd(page)).toBeLessThan(1);
    await frames(page);
    expect(await distanceToEnd(page)).toBeLessThan(1);
  });

  test("a full-page screenshot shows lines that were never in the window", async () => {
    // A screenshot lays out the whole page, so this one is shorter.
    const { page } = await openLarge(largePlan(["v4/classic"]));
    await chooseView(page, view);
    await switched(page, view);
    const hunk = figureOf(page).locator("tbody:visible").last();
    const { x, y, width } = await boxOf(hunk);
    const top = y + (await page.evaluate(() => scrollY));
    expect(top).toBeGreaterThan(10 * viewport.height);
    const shoot = () =>
      page.screenshot({ fullPage: true, clip: { x, y: top, width, height: 120 } });
    const unseen = await shoot();
    await hunk.evaluate((node) => node.style.setProperty("visibility", "hidden"));
    const blank = await shoot();
    // Text makes a far larger PNG than a flat colour does.
    expect(unseen.length).toBeGreaterThan(3 * blank.length);
  });
});
