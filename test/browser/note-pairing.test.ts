import type { Page } from "playwright-core";
import { describe, expect, test } from "vitest";
import { chooseView, codeCell, planOpener, styleOf, views } from "./plan-page.ts";
import { cacheDiff, plan } from "./plans.ts";

const open = planOpener();

const activeCards = (page: Page) =>
  page.locator(".pd-card[data-active]:visible .pd-range").allTextContents();

const activeLines = (page: Page) =>
  page
    .locator(":is(tr, td.c)[data-active]:visible")
    .evaluateAll((lines) =>
      lines.map(({ dataset }) => (dataset.old ? `old ${dataset.old}` : `new ${dataset.new}`)),
    );

describe.each(views)("%s view", (view) => {
  test("hovering a card highlights it and its lines, until the pointer leaves", async () => {
    const { page } = await open(plan(cacheDiff));
    await chooseView(page, view);
    const line = codeCell(page, "ttl = 30");
    const atRest = await styleOf(line, "background-image");
    await page.getByRole("note", { name: "Lines 13-14" }).hover();
    expect(await activeCards(page)).toEqual(["Lines 13-14"]);
    expect(await activeLines(page)).toEqual(["old 13", "old 14"]);
    expect(await styleOf(line, "background-image")).not.toBe(atRest);
    await page.mouse.move(0, 0);
    expect(await activeLines(page)).toEqual([]);
  });

  test("hovering a line highlights every card that covers it, and all their lines", async () => {
    const { page } = await open(plan(cacheDiff));
    await chooseView(page, view);
    await codeCell(page, "cache.miss").hover();
    expect(await activeCards(page)).toEqual(["Lines 16-17", "Line 17"]);
    expect(await activeLines(page)).toEqual(["new 16", "new 17"]);
    await codeCell(page, "Seconds, as configured").hover();
    expect(await activeCards(page)).toEqual([]);
  });

  test("the keyboard goes from the controls to the cards, with one stop for all the lines", async () => {
    const { page } = await open(plan(cacheDiff));
    await chooseView(page, view);
    await page.locator("td:nth-last-child(2):visible").first().hover();
    await page.locator("figcaption :is(button, input)").last().focus();
    await page.keyboard.press("Tab");
    expect(await page.locator(":focus").textContent()).toBe("12");
    await page.keyboard.press("Tab");
    expect(await activeLines(page)).toEqual(["old 13", "old 14"]);
    await page.keyboard.press("Tab");
    expect(await activeLines(page)).toEqual(["new 16", "new 17"]);
  });
});

test("in the split view, a context line is covered on the note's side alone", async () => {
  const { page } = await open(plan(cacheDiff));
  await chooseView(page, "Split");
  const sides = codeCell(page, "this.entries.get");
  expect(await styleOf(sides.first(), "background-image")).not.toBe("none");
  expect(await styleOf(sides.last(), "background-image")).toBe("none");
});
