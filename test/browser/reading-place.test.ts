import type { Page } from "playwright-core";
import { describe, expect, test } from "vitest";
import { renderPlan } from "../../packages/html/src/public.ts";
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
    // This plan is short enough to be laid out in full.
    const { page } = await openLarge(largePlan(["v4/classic"]));
    await chooseView(page, view);
    await switched(page, view);
    const hunk = figureOf(page).locator("tbody:visible").nth(-2);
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

describe("a place is a line, and not a number of pixels", () => {
  const diff = (name: string, from = 0) =>
    codeDiff(
      `file="${name}.txt"`,
      Array.from(
        { length: 100 },
        (_, n) => `${name}${from + n}end ${"word ".repeat(n % 3 ? 1 : 25)}`,
      ).flatMap((line) => [`-was ${line.replace("end", "")}`, `+${line}`]),
    );
  const short = plan("## One", diff("a"), "## Two", diff("b"), "## Three", diff("c"), filler);

  /** Reads a line of the second diff, and gives a function that waits for it to be in that spot. */
  async function read(page: Page) {
    const line = codeCell(page, "b61end");
    await line.evaluate((cell) => {
      const { height } = cell.closest("figure").querySelector("figcaption").getBoundingClientRect();
      scrollBy({ top: cell.getBoundingClientRect().top - height, behavior: "instant" });
    });
    await frames(page);
    const { top } = await boxOf(line);
    return () => expect.poll(async () => Math.abs((await boxOf(line)).top - top)).toBeLessThan(2);
  }

  test("it outlasts a resize, and Back after a switch of view and a fold", async () => {
    const { page } = await open(short, { viewport });
    const isBack = await read(page);
    for (const width of [1000, viewport.width]) {
      await page.setViewportSize({ ...viewport, width });
      await frames(page);
      await isBack();
    }
    await page.locator(".frame-sidebar").getByRole("link", { name: "One" }).click();
    await chooseView(page, "Split");
    await switched(page, "Split");
    await page.locator(".frame-fold").first().click();
    await page.goBack();
    await isBack();
  });

  test("it outlasts a reload after the plan was edited and rebuilt", async () => {
    const { page, server } = await open(short, { viewport });
    const isBack = await read(page);
    const body = await renderPlan(plan(filler, diff("a"), diff("b", 20), filler));
    await page.route(server.url, (route) => route.fulfill({ body, contentType: "text/html" }));
    await page.reload();
    expect(await codeCell(page, "b119end").count()).toBe(1);
    await isBack();
  });

  test("a link opens the disclosure that its snippet is in", async () => {
    const snippet =
      '<CodeSnippet file="a.ts" showLineNumbers>\n\n```ts\nlet hidden;\n```\n\n</CodeSnippet>';
    const details = `<details>\n<summary>More</summary>\n\n${snippet}\n\n</details>`;
    const { page, server } = await open(plan(filler, details, filler));
    await page.goto(`${server.url}line#${await page.locator(".plandiff").getAttribute("id")}-R1`);
    const { top } = await boxOf(codeCell(page, "let hidden"));
    expect(Math.abs(top - 400)).toBeLessThan(50);
  });
});

test("a large page skips what is out of sight, except on paper and without scripts", async () => {
  const isLaidOut = (page: Page) =>
    page
      .locator(".plandiff:not([data-folded]) td.c")
      .last()
      .evaluate((cell) => cell.checkVisibility({ contentVisibilityAuto: true }));
  const { page } = await open(source, { viewport });
  expect(await isLaidOut(page)).toBe(false);
  expect(await page.evaluate(() => window.find("export function safeExtend"))).toBe(true);
  await page.emulateMedia({ media: "print" });
  await expect.poll(() => isLaidOut(page)).toBe(true);
  const plain = await open(source, { viewport, javaScriptEnabled: false });
  expect(await isLaidOut(plain.page)).toBe(true);
});
