import { describe, expect, test } from "vitest";
import { axeViolations, frames, scrollToMiddle } from "./chromium.ts";
import { pages, releaseOpener } from "./large-change.ts";
import { boxOf } from "./plan-page.ts";
import { eventually } from "./review-change-page.ts";

const open = releaseOpener();
const longName = "src/a-name-that-is-far-too-long-for-any-sidebar.test.js";
const isFolded = async (figure) => (await figure.getAttribute("data-folded")) !== null;
const scrollOf = (page) => page.evaluate(() => scrollY);

describe.each(pages)("the %s", (kind) => {
  test("has a tree that filters, folds and cuts names in the middle", async () => {
    const { page, row } = await open(kind);
    const names = () => page.locator(".frame-file .frame-name").allTextContents();
    expect(await row("lib/preact.min.js").getAttribute("aria-label")).toMatch(
      /^preact.min.js \+\d, added, minified$/,
    );
    const name = row(longName).locator(".frame-name");
    const isCut = (node) => node.scrollWidth > node.clientWidth;
    expect([await name.evaluate(isCut), await name.locator("span").evaluate(isCut)]).toEqual([
      false,
      true,
    ]);
    expect(await name.evaluate((node) => node.lastChild.textContent)).toMatch(/\.test\.js$/);

    await page.getByRole("treeitem", { name: "lib", exact: true }).click();
    expect(await names()).not.toContain("preact.min.js");
    await page.keyboard.type("/*.{map,lock}");
    await eventually(names).toEqual(["preact.min.js.map", "yarn.lock"]);
    // Safari sends these for the keys that confirm and cancel an input method.
    const filter = page.locator("input:focus");
    for (const key of ["Enter", "Escape"])
      await filter.dispatchEvent("keydown", { key, keyCode: 229 });
    expect(await filter.inputValue()).toBe("*.{map,lock}");
  });

  test("moves by j, k, PageDown and Space, and comes back after Back and a reload", async () => {
    const { page, row, figure, current } = await open(kind);
    await row("v4/mini/parse.js").click();
    await page.keyboard.press("j");
    await eventually(current).toBe("v4/mini/schemas.js");
    await page.keyboard.press("k");
    await page.keyboard.press("k");
    await eventually(current).toBe("v4/mini/iso.js");
    expect((await boxOf(figure("mini/iso.js"))).top).toBeLessThan(70);

    await row("v3/helpers/util.js").click();
    const line = figure("helpers/util.js").locator("td.c").nth(60);
    await line.waitFor();
    for (const key of ["PageDown", " "]) {
      const { top } = await boxOf(line);
      await page.keyboard.press(key);
      await eventually(async () => top - (await boxOf(line)).top).toBeGreaterThan(550);
      await eventually(async () => {
        const start = await scrollOf(page);
        await frames(page);
        return (await scrollOf(page)) - start;
      }).toBe(0);
    }

    const top = await scrollToMiddle(line);
    const drift = async () => Math.abs((await boxOf(line)).top - top);
    // This unfolds a diff above, so the same place is no longer the same number of pixels down.
    await row("lib/preact.min.js").click();
    await figure("preact.min.js").locator("td.c").first().waitFor();
    await page.goBack();
    await eventually(drift).toBeLessThan(2);
    await page.reload();
    await eventually(drift).toBeLessThan(2);
    expect(await current()).toBe("v3/helpers/util.js");

    await page.keyboard.press("End");
    await eventually(async () => (await boxOf(figure("yarn.lock"))).bottom).toBeLessThan(800);
  });

  test("folds what is not for reading, and opens it for a link, a search and print", async () => {
    const { page, url, figure } = await open(kind);
    const said = await page.locator(".frame-unfold:visible > span").allTextContents();
    expect(said.slice(0, 2)).toEqual(["Minified", "Source map"]);
    expect(said.at(-1)).toBe("Lock file");
    const map = figure("js.map");
    expect((await boxOf(map)).height).toBeLessThan(100);
    expect(await map.locator("td.c").count()).toBe(kind === "built plan" ? 1 : 0);

    const lock = figure("yarn.lock");
    await lock.getByRole("button", { name: "Show 60 changed lines" }).click();
    await lock.getByRole("cell", { name: "40", exact: true }).click();
    const { hash } = new URL(page.url());
    await lock.getByRole("button", { name: "Lines", expanded: true }).click();
    expect(await isFolded(lock)).toBe(true);
    await page.goto("about:blank");
    await page.goto(url + hash);
    const line = lock.locator("tr[data-target]");
    await eventually(() => line.textContent()).toContain("locked40end");
    await eventually(async () => Math.abs((await boxOf(line)).top - 400)).toBeLessThan(100);

    // A text fragment goes through the browser's own search.
    await page.keyboard.press("Control+f");
    await map.locator("td.c").waitFor({ state: "attached" });
    expect(await isFolded(map)).toBe(true);
    await page.goto(`${url}#:~:text=sourcesContent`);
    await eventually(() => isFolded(map)).toBe(false);

    await page.evaluate(() => sessionStorage.clear());
    await page.goto("about:blank");
    await page.goto(url);
    await eventually(() => isFolded(lock)).toBe(true);
    await page.evaluate(() => dispatchEvent(new Event("beforeprint")));
    await page.emulateMedia({ media: "print" });
    expect((await boxOf(lock)).height).toBeGreaterThan(60 * 15);
    expect(await page.locator("[data-unloaded], button:visible, input:visible").count()).toBe(0);
  });

  test("counts the diffs that are viewed, and remembers them", async () => {
    const { page, row, figure } = await open(kind);
    const count = () => page.locator(".frame-heading [role=status]").textContent();
    const util = figure("helpers/util.js");
    await row("v3/helpers/util.js").click();
    await scrollToMiddle(util.locator("td.c").nth(80));
    await util.getByLabel("Viewed").check();
    expect(await isFolded(util)).toBe(true);
    expect((await boxOf(util)).top).toBeGreaterThan(0);
    await page.keyboard.type("jv");
    await eventually(count).toMatch(/^2 of \d\d viewed$/);
    await page.reload();
    await eventually(count).toMatch(/^2 of/);
    expect(await isFolded(util)).toBe(true);
    expect(await row("v3/helpers/util.js").getAttribute("aria-label")).toMatch(/viewed$/);
  });

  test("has a drawer below 1,100 px, and satisfies axe", async () => {
    const { page, row, figure } = await open(kind, { viewport: { width: 1100, height: 700 } });
    const opener = page.getByRole("button", { name: "Files", exact: true });
    expect([await row(longName).isVisible(), await opener.isVisible()]).toEqual([true, false]);
    // Axe takes minutes over thousands of lines, and folded ones are not its concern.
    await page.evaluate(() => {
      const boxes = [...document.querySelectorAll(".frame-viewed > input")];
      for (const box of boxes.slice(4, -1)) box.click();
      for (const table of document.querySelectorAll("[data-viewed] tbody")) table.remove();
    });
    await row(longName).click();
    expect(await axeViolations(page)).toEqual([]);

    await page.emulateMedia({ colorScheme: "dark" });
    await page.setViewportSize({ width: 360, height: 700 });
    expect(await row(longName).isVisible()).toBe(false);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
    await opener.click();
    expect(await axeViolations(page)).toEqual([]);
    await row("yarn.lock").click();
    expect(await row(longName).isVisible()).toBe(false);
    await figure("yarn.lock").getByText("locked1end").waitFor();
    expect((await boxOf(opener)).bottom).toBeLessThan(700);
    expect(await axeViolations(page)).toEqual([]);
  });
});

describe.each(["live plan", "live change"] as const)("context on the %s", (kind) => {
  test.each(["Unified", "Split"])("grows to the whole file in the %s view", async (view) => {
    const { page, row, figure } = await open(kind);
    await row(longName).click();
    const file = figure("test.js");
    await file.getByRole("button", { name: view }).click();
    const headers = async () =>
      (await file.locator(".h:visible").allTextContents()).map((text) => text.split(" ")[1]);
    const press = (name, nth = 0) => file.getByRole("button", { name }).nth(nth).click();
    await eventually(headers).toEqual(["-97,7", "-197,7"]);

    const { top } = await boxOf(file);
    await press("Show the previous 20 lines");
    await eventually(headers).toEqual(["-77,27", "-197,7"]);
    expect(Math.abs((await boxOf(file)).top - top)).toBeLessThan(2);
    await page.keyboard.press("Enter");
    await eventually(headers).toEqual(["-57,47", "-197,7"]);
    await press("Show the next 20 lines", 1);
    await eventually(headers).toEqual(["-57,47", "-197,27"]);
    await press("Show 93 lines of context");
    await eventually(headers).toEqual(["-57,167"]);
    await page.reload();
    await eventually(headers).toEqual(["-57,167"]);
    await press("Show the whole file");
    await eventually(headers).toEqual([expect.stringMatching(/^-1,\d{3}$/)]);
    expect(await file.locator(".live-expand").count()).toBe(0);
    expect(await file.locator("td.c:visible").first().textContent()).toMatch(/^import/);
  });
});
