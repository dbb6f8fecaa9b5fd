import { expect, test } from "vitest";
import { renderPlan } from "../../dist/html.js";
import { readReleased } from "../release/release.ts";
import { planOpener, shownViews } from "./plan-page.ts";

const open = planOpener();
const source = readReleased("input/plans/plan.mdx");
const saved = JSON.parse(readReleased("stored/page.json"));

/** Opens today's build of the plan that the first release showed. */
async function openBuilt() {
  const { page, server } = await open("");
  server.replace(await renderPlan(source));
  await page.reload();
  return { page, server };
}

test("every block keeps the id that the first release gave it, and its links to lines", async () => {
  const { page, server } = await openBuilt();
  const ids = await page.getByRole("figure").evaluateAll((all) => all.map(({ id }) => id));
  expect(ids).toEqual(saved.ids);
  expect(saved.links).toHaveLength(2);
  for (const [index, { hash, line }] of saved.links.entries()) {
    await page.goto(`${server.url}${index}${hash}`);
    await expect.poll(() => page.locator("tr[data-target] > .c").allTextContents()).toEqual([line]);
  }
});

test("the view that the first release saved is shown", async () => {
  const { page } = await openBuilt();
  expect(await shownViews(page)).toEqual(["Unified", "Unified"]);
  await page.evaluate((entries) => void Object.assign(localStorage, entries), saved.localStorage);
  await page.reload();
  expect(await shownViews(page)).toEqual(["Split", "Split"]);
});
