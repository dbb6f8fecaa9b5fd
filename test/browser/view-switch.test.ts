import { viewerScript } from "@plandiff/react";
import { expect, test } from "vitest";
import { renderPlan } from "../../packages/html/src/public.ts";
import { boxOf, chooseView, planOpener, shownViews } from "./plan-page.ts";
import { cacheDiff, codeDiff, filler, headerlessDiff, plan, samplePlan } from "./plans.ts";

const open = planOpener();
const storageKey = "plandiff:split";

function longDiff(file: string): string {
  const lines = (marker: string) =>
    Array.from({ length: 80 }, (_, n) => `${marker}let a${n} = "${marker}";`);
  return codeDiff(`file="${file}"`, [...lines("-"), ...lines("+")]);
}

test("one click switches every diff of the plan, and nothing else has a switch", async () => {
  const { page } = await open(samplePlan);
  expect(await shownViews(page)).toEqual(["Unified", "Unified"]);
  await chooseView(page, "Split");
  expect(await shownViews(page)).toEqual(["Split", "Split"]);
  expect(await page.getByRole("button", { pressed: true }).allTextContents()).toEqual([
    "Split",
    "Split",
  ]);
  await chooseView(page.getByRole("figure").nth(1), "Unified");
  expect(await shownViews(page)).toEqual(["Unified", "Unified"]);
});

test("a diff of another plan on the page keeps its view", async () => {
  const { page } = await open(samplePlan);
  await page
    .getByRole("figure")
    .nth(1)
    .evaluate((figure) => figure.setAttribute("data-revision", "other"));
  await chooseView(page, "Split");
  expect(await shownViews(page)).toEqual(["Split", "Unified"]);
});

test("the choice survives a reload, but not an edit to the plan", async () => {
  const { page, server } = await open(samplePlan);
  await chooseView(page, "Split");
  await page.reload();
  expect(await shownViews(page)).toEqual(["Split", "Split"]);
  server.replace(await renderPlan(`${samplePlan}\nOne more thought.\n`));
  await page.reload();
  expect(await shownViews(page)).toEqual(["Unified", "Unified"]);
});

test.each([
  ["in the middle of the window", -300],
  ["stuck to the top", 400],
  ["stuck, far down a diff that is about to shrink", 3000],
])("a clicked header %s stays where it is", async (_, scrolledPast) => {
  const { page } = await open(plan(longDiff("a.ts"), longDiff("b.ts"), filler));
  const figure = page.getByRole("figure").nth(1);
  await figure.evaluate(
    (node, past) => scrollBy({ top: node.getBoundingClientRect().top + past, behavior: "instant" }),
    scrolledPast,
  );
  const caption = figure.locator("figcaption");
  const { top } = await boxOf(caption);
  expect(top).toBeGreaterThanOrEqual(0);
  for (const name of ["Split", "Unified"]) {
    const button = await boxOf(figure.getByRole("button", { name }));
    await page.mouse.click(button.x + 10, button.y + 10);
    await expect.poll(() => shownViews(page)).toEqual([name, name]);
    expect(Math.abs((await boxOf(caption)).top - top)).toBeLessThanOrEqual(1);
  }
});

test("the switch works where storage is blocked", async () => {
  const { page } = await open(samplePlan, {
    beforeLoad: () => {
      Object.defineProperty(window, "localStorage", {
        get() {
          throw new DOMException("Access is denied", "SecurityError");
        },
      });
    },
  });
  await chooseView(page, "Split");
  expect(await shownViews(page)).toEqual(["Split", "Split"]);
});

test("corrupt storage is ignored, and a new choice is still kept", async () => {
  const { page } = await open(samplePlan);
  await page.evaluate((key) => localStorage.setItem(key, '{"a": [null \0'), storageKey);
  await page.reload();
  expect(await shownViews(page)).toEqual(["Unified", "Unified"]);
  await chooseView(page, "Split");
  await page.reload();
  expect(await shownViews(page)).toEqual(["Split", "Split"]);
});

test("only the latest 50 revisions are kept", async () => {
  const { page } = await open(samplePlan);
  const earlier = Array.from({ length: 50 }, (_, n) => `r${n}`);
  await page.evaluate(
    ([key, value]) => localStorage.setItem(key, value),
    [storageKey, earlier.join(" ")],
  );
  await chooseView(page, "Split");
  const revision = await page.getByRole("figure").first().getAttribute("data-revision");
  expect(await page.evaluate(() => ({ ...localStorage }))).toEqual({
    [storageKey]: [...earlier.slice(1), revision].join(" "),
  });
});

test("enhancing again changes nothing, and picks up a diff that arrived later", async () => {
  const source = plan(cacheDiff, headerlessDiff);
  const { page } = await open(source);
  await chooseView(page, "Split");
  const before = await page.content();
  await page.evaluate(viewerScript);
  expect(await page.content()).toBe(before);

  await page.evaluate(
    (html) => {
      const fresh = new DOMParser().parseFromString(html, "text/html");
      document.querySelector(".plandiff").replaceWith(fresh.querySelector(".plandiff"));
    },
    await renderPlan(source),
  );
  expect(await shownViews(page)).toEqual(["Unified", "Split"]);
  await page.evaluate(viewerScript);
  expect(await shownViews(page)).toEqual(["Split", "Split"]);
});
