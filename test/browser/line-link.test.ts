import type { Page } from "playwright-core";
import { describe, expect, test } from "vitest";
import { renderPlan } from "../../packages/html/src/public.ts";
import { axeViolations, frames } from "./chromium.ts";
import { boxOf, chooseView, clipboard, planOpener, views } from "./plan-page.ts";
import { cacheDiff, codeDiff, filler, plan } from "./plans.ts";

const open = planOpener();
const focused = (page: Page) => page.locator(":focus").getAttribute("aria-label");

describe.each(views)("%s view", (view) => {
  test("the keyboard reaches any line, and Enter copies its link and says so", async () => {
    const { page } = await open(plan(cacheDiff));
    await chooseView(page, view);
    await page.locator("figcaption :is(button, input)").last().focus();
    const stops = [];
    for (const key of ["Tab", "ArrowUp", "ArrowRight", "ArrowLeft", "ArrowRight"]) {
      await page.keyboard.press(key);
      stops.push(await focused(page));
    }
    expect(stops).toEqual(["Old line 12", "Old line 12", "Line 12", "Old line 12", "Line 12"]);
    for (let left = 12; left > 0; left--) await page.keyboard.press("ArrowDown");
    await page.keyboard.press("ArrowRight");
    await page.keyboard.press("ArrowUp");
    await page.keyboard.press("Enter");
    await page.getByRole("status").getByText("Copied link to line 20").waitFor();
    expect(page.url()).toMatch(/-R20$/);
    expect(await clipboard(page)).toBe(page.url());
    expect(await page.locator("td > a[tabindex='0']:visible").count()).toBe(1);
    expect(await axeViolations(page)).toEqual([]);
  });
});

test("where the clipboard is refused, the link is still made", async () => {
  const { page } = await open(plan(cacheDiff), {
    beforeLoad: () => {
      navigator.clipboard.writeText = () => Promise.reject(new Error("Denied"));
    },
  });
  await page.getByRole("link", { name: "Old line 12" }).click();
  await page.getByText("The link to line 12 is in the address bar").waitFor();
  expect(page.url()).toMatch(/-L12$/);
  const shown = await page.evaluate(() => {
    const { content, position } = getComputedStyle(
      document.querySelector(".pd-message"),
      "::before",
    );
    return [content, position];
  });
  expect(shown).toEqual(['"The link to line 12 is in the address bar"', "fixed"]);
});

test("a link whose diff has changed opens the file, marks no line and says why", async () => {
  const { page, server } = await open(plan(cacheDiff));
  await page.getByRole("link", { name: "Old line 12" }).click();
  const { hash } = new URL(page.url());
  const other = (file: string, line: number) =>
    codeDiff(`file="${file}" showLineNumbers`, [`@@ -${line} +${line} @@`, "-a", "+b"]);
  const edited = cacheDiff.replace("cache.miss", "cache.lost");
  server.replace(
    await renderPlan(
      plan(other("a.ts", 12), other("src/store/cache.ts", 1), filler, edited, filler),
    ),
  );
  await page.goto(`${server.url}edited${hash}`);
  await page.getByText("The linked diff has changed").waitFor();
  const figure = page.getByRole("figure").last();
  await expect.poll(async () => Math.abs((await boxOf(figure)).top)).toBeLessThan(60);
  expect(await page.locator("[data-target]").count()).toBe(1);
  expect(await figure.locator("figcaption[data-target]").count()).toBe(1);
});

test("a deleted file's numbers link to the old side in the split view", async () => {
  const lines = ["--- a/a.ts", "+++ /dev/null", "@@ -1,2 +0,0 @@", "-one", "-two"];
  const { page } = await open(plan(codeDiff('file="a.ts" showLineNumbers', lines)));
  await chooseView(page, "Split");
  await page.getByRole("cell", { name: "2", exact: true }).click();
  expect(page.url()).toMatch(/-L2$/);
  expect(await page.locator("td[data-target] + .c").textContent()).toContain("two");
});

test("Back returns to where the reader was, not to the line in that address", async () => {
  const { page } = await open(plan(cacheDiff, filler, filler));
  await page.getByRole("link", { name: "Old line 12" }).click();
  await page.evaluate(() => scrollTo({ top: 1500, behavior: "instant" }));
  await frames(page);
  await page.evaluate(() => location.assign(location.hash.replace("L12", "R17")));
  await expect.poll(() => page.evaluate(() => scrollY)).toBeLessThan(500);
  await page.goBack();
  await page.locator("tr[data-target]", { hasText: "async get" }).waitFor();
  await frames(page);
  expect(Math.abs((await page.evaluate(() => scrollY)) - 1500)).toBeLessThan(2);
});
