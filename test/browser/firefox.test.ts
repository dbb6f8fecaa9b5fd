import { expect, onTestFinished, test } from "vitest";
import { renderPlan } from "../../packages/html/src/public.ts";
import { serve } from "./chromium.ts";
import { firefoxTab, keys } from "./firefox.ts";
import { largePlan } from "./large-plan.ts";
import { cacheDiff, codeDiff, filler, plan } from "./plans.ts";

const longDiff = codeDiff('file="long.ts" showLineNumbers', [
  "@@ -1,120 +1,120 @@",
  ...Array.from({ length: 60 }, (_, n) => [
    `     keep${n}end ${"word ".repeat(n % 3 ? 1 : 40)}`,
    `-let a${n};`,
    `+let b${n};`,
  ]).flat(),
]);

const deepLine = "tbody:nth-of-type(3) > tr:nth-child(18) > .c";

test("in Firefox, a reader follows a note, makes a link, switches views and reloads", async () => {
  const server = await serve(await renderPlan(plan(cacheDiff, longDiff, filler)));
  onTestFinished(server.close);
  const tab = await firefoxTab();
  await tab.goto(server.url);
  const count = (selector: string) =>
    tab.evaluate((all) => document.querySelectorAll(all).length, selector);
  const box = (selector: string) =>
    tab.evaluate((one) => document.querySelector(one).getBoundingClientRect(), selector);
  const inside = async (selector: string) => {
    const { x, y } = await box(selector);
    return [Math.round(x) + 10, Math.round(y) + 10] as const;
  };
  const status = () => tab.evaluate(() => document.querySelector(".pd-message")?.dataset.text);

  await tab.hover(...(await inside('tr[data-new="17"] > .c')));
  expect(await count("[data-active]")).toBe(4);

  await tab.click(...(await inside("td > a")));
  await tab.press(keys.down);
  await tab.press(keys.enter);
  await expect.poll(status).toBe("Copied link to line 13");
  expect(await tab.evaluate(() => location.hash)).toMatch(/-L13$/);

  await tab.click(...(await inside(".pd-controls > [popovertarget]")));
  await tab.press(keys.down);
  await tab.press(keys.enter);
  await expect.poll(status).toBe("Copied patch");

  const rowStarts = await tab.evaluate((selector) => {
    const cell = document.querySelector(selector);
    cell.scrollIntoView({ behavior: "instant" });
    const edge = cell.closest("figure").querySelector("figcaption").getBoundingClientRect().bottom;
    scrollBy({ top: cell.getBoundingClientRect().top - edge, behavior: "instant" });
    const range = document.createRange();
    range.selectNodeContents(cell);
    return [...range.getClientRects()].map(({ left }) => left);
  }, deepLine);
  expect(rowStarts.at(-1)).toBeGreaterThan(rowStarts[0] + 20);

  const { top } = await box(deepLine);
  const drift = async () =>
    Math.abs((await box(".pd-split tbody:nth-of-type(2) > tr:nth-child(30)")).top - top);
  await tab.click(...(await inside('[data-source*="long.ts"] [value=split]')));
  await expect.poll(() => count("[data-view=split]")).toBe(2);
  expect(await drift()).toBeLessThan(2);
  await tab.reload();
  await expect.poll(drift).toBeLessThan(2);

  // A reader cannot press a key on the restored page before it has been drawn.
  await tab.evaluate(async () => {
    for (let left = 10; left > 0; left--) await new Promise(requestAnimationFrame);
  });
  await tab.press(keys.end);
  await expect
    .poll(() => tab.evaluate(() => document.documentElement.scrollHeight - innerHeight - scrollY))
    .toBeLessThan(1);
  expect(tab.errors).toEqual([]);
});

test("in Firefox, a link, a reload and End find their place on a large page", async () => {
  const html = await renderPlan(largePlan());
  expect(html).toContain('<body class="plan-large">');
  const server = await serve(html);
  onTestFinished(server.close);
  const tab = await firefoxTab();
  await tab.goto(server.url);
  const link = await tab.evaluate(() => {
    const figure = document.querySelector('[data-source*="v4/classic/schemas.js"]');
    const cell = [...figure.querySelectorAll(".a > td:nth-last-child(2)")].at(-100);
    return `#${figure.id}-R${cell.textContent}`;
  });
  const offCentre = () =>
    tab.evaluate(async () => {
      for (let left = 12; left > 0; left--) await new Promise(requestAnimationFrame);
      const { top, bottom } = document.querySelector("tr[data-target]").getBoundingClientRect();
      return Math.abs(top + bottom - innerHeight) / 2;
    });
  await tab.goto(`${server.url}line${link}`);
  const distance = await offCentre();
  expect(distance).toBeLessThan(40);
  await tab.reload();
  expect(Math.abs((await offCentre()) - distance)).toBeLessThan(2);
  await tab.press(keys.end);
  await offCentre();
  expect(
    await tab.evaluate(() => document.documentElement.scrollHeight - innerHeight - scrollY),
  ).toBeLessThan(1);
  expect(tab.errors).toEqual([]);
});
