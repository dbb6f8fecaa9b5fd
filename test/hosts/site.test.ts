import { readFileSync } from "node:fs";
import type { Browser, BrowserContextOptions, Page } from "playwright-core";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { rules } from "../../packages/core/src/index.ts";
import { renderPlan } from "../../packages/html/src/public.ts";
import { axeViolations, launchChromium } from "../browser/chromium.ts";
import { chooseView, shownViews, styleOf, views } from "../browser/plan-page.ts";
import { type ServedSite, serveSite } from "./site-server.ts";

const repository = new URL("../../", import.meta.url);
const read = (path: string) => readFileSync(new URL(path, repository), "utf8");
const themes = ["light", "dark"] as const;
const desktop = { width: 1400, height: 900 };

let browser: Browser;
let site: ServedSite;
beforeAll(async () => {
  site = await serveSite();
  browser = await launchChromium();
});
afterAll(() => Promise.all([browser?.close(), site?.close()]));

/** Opens a page in a fresh profile. A throw, a missing file or an outside request fails the test. */
async function open(path: string, options: BrowserContextOptions = {}): Promise<Page> {
  const context = await browser.newContext({ baseURL: site.origin, viewport: desktop, ...options });
  const faults: string[] = [];
  onTestFinished(async () => {
    await context.close();
    expect(faults).toEqual([]);
  });
  await context.route(
    (url) => url.origin !== site.origin,
    (route) => {
      faults.push(route.request().url());
      return route.abort();
    },
  );
  const page = await context.newPage();
  page.on("pageerror", (error) => faults.push(String(error)));
  page.on("response", (response) => response.status() >= 400 && faults.push(response.url()));
  await page.goto(path);
  return page;
}

/** The text of a page's scripts and stylesheets, inline or not. */
function loadedCode(page: Page): Promise<string> {
  return page.evaluate(async () => {
    const texts = [...document.querySelectorAll("script, style, link[rel=stylesheet]")].map(
      async (tag) => {
        const url = tag.src || tag.href;
        return url ? (await fetch(url)).text() : tag.textContent;
      },
    );
    return (await Promise.all(texts)).join();
  });
}

test("the landing page's diff switches view, and keeps it across navigation", async () => {
  const page = await open("/");
  expect(await shownViews(page)).toEqual(["Unified"]);
  await chooseView(page, "Split");
  expect(await shownViews(page)).toEqual(["Split"]);
  expect(await page.getByRole("note").count()).toBe(2);

  await page.getByRole("link", { name: "Get started" }).click();
  await page.getByLabel("Main").getByRole("link", { name: "Annotation" }).click();
  await page.waitForURL("**/components/annotation/");
  expect(await shownViews(page)).toEqual(["Unified"]);
  await chooseView(page, "Split");
  expect(await shownViews(page)).toEqual(["Split"]);

  await page.getByRole("banner").getByRole("link", { name: "plandiff" }).click();
  await page.waitForURL("/");
  expect(await shownViews(page)).toEqual(["Split"]);
});

test.each([
  ["light", "dark", "rgb(35, 38, 47)"],
  ["dark", "light", "rgb(246, 247, 249)"],
] as const)("Starlight's switch turns a %s diff %s", async (colorScheme, theme, background) => {
  const page = await open("/", { colorScheme });
  const diff = page.locator(".plandiff");
  expect(await styleOf(diff, "background-color")).not.toBe(background);
  await page.getByRole("combobox", { name: "Select theme" }).selectOption(theme);
  expect(await styleOf(diff, "background-color")).toBe(background);
});

test.each(themes)("a %s diff and its notes look as they do standalone", async (colorScheme) => {
  const inSite = await open("/components/annotation/", { colorScheme });
  const alone = await open("/404.html", { colorScheme });
  const body = await renderPlan(read("site/src/examples/notes.mdx"));
  await alone.route("**/alone", (route) => route.fulfill({ body, contentType: "text/html" }));
  await alone.goto("/alone");

  const looks = (page: Page) =>
    page.locator(".plandiff").evaluate((figure) => {
      // Width and text font are the host's to choose.
      figure.style.cssText = "box-sizing: border-box; width: 700px; font-family: sans-serif";
      // So is all that a diff takes from Starlight, unless these properties are set.
      const own = {
        "font-mono": "monospace",
        "font-size": "13px",
        radius: "8px",
        background: "#808080",
        surface: "#909090",
        border: "#707070",
        "added-line": "#809080",
        "removed-line": "#908080",
      };
      for (const [name, value] of Object.entries(own)) {
        figure.style.setProperty(`--plandiff-${name}`, value);
      }
      // A Viewed mark belongs to the page, not to the component.
      figure.querySelector(".frame-viewed")?.remove();
      const origin = figure.getBoundingClientRect();
      const parts = "tr, td, .pd-card, .pd-prose :is(p, a, strong, ul, li, pre, p > code)";
      return [...figure.querySelectorAll(`:scope > figcaption, .pd-switch *, ${parts}`)]
        .filter((part) => part.checkVisibility() && !part.closest("thead"))
        .map((part) => {
          const { x, y, width, height } = part.getBoundingClientRect();
          const style = getComputedStyle(part);
          const box = [x - origin.x, y - origin.y, width, height].map(Math.round);
          const { backgroundColor, borderBottom, borderRadius, color, font, textDecoration } =
            style;
          const paint = [backgroundColor, borderBottom, borderRadius];
          // A fence's text is the host's highlighter's to colour.
          const text = part.matches("pre") ? [] : [color, font, textDecoration];
          return [part.tagName, ...box, ...paint, ...text].join(" | ");
        });
    });
  for (const view of views) {
    for (const page of [inSite, alone]) await chooseView(page, view);
    const expected = await looks(alone);
    expect(expected.join()).toMatch(/TD.+CODE.+A.+LI.+PRE/);
    expect(await looks(inSite)).toEqual(expected);
  }
});

test("every page passes axe, fits 360 px and loads only what it uses", {
  timeout: 600_000,
}, async () => {
  const page = await open("/404.html");
  const kinds = new Set<boolean>();
  for (const path of site.paths) {
    await page.setViewportSize(desktop);
    await page.goto(path);
    expect.soft(await axeViolations(page), path).toEqual([]);

    const hasDiff = (await page.locator(".plandiff").count()) > 0;
    const loaded = await loadedCode(page);
    kinds.add(hasDiff);
    expect.soft(loaded.includes("--pd-accent"), `${path} has our styles`).toBe(hasDiff);
    expect.soft(loaded.includes("plandiff:split"), `${path} has our script`).toBe(hasDiff);

    if (hasDiff) {
      await page.getByRole("combobox", { name: "Select theme" }).selectOption("dark");
      if ((await shownViews(page)).length > 0) await chooseView(page, "Split");
      expect.soft(await axeViolations(page), `${path}, dark and split`).toEqual([]);
      await page.evaluate(() => localStorage.clear());
    }

    await page.setViewportSize({ width: 360, height: 700 });
    expect.soft(await page.evaluate(() => document.documentElement.scrollWidth), path).toBe(360);
  }
  expect(kinds.size).toBe(2);
});

test("every link and every rule's address leads to a page and an anchor", async () => {
  const page = await open("/404.html");
  const targets = new Set<string>();
  const links = new Set(rules.map((rule) => `${site.origin}/rules/#${rule}`));
  for (const path of site.paths) {
    const { ids, hrefs } = await page.evaluate(async (url) => {
      const html = new DOMParser().parseFromString(await (await fetch(url)).text(), "text/html");
      const values = (selector, name) =>
        [...html.querySelectorAll(selector)].map((tag) => tag.getAttribute(name));
      return { ids: values("[id]", "id"), hrefs: values("a[href]", "href") };
    }, path);
    const address = site.origin + path;
    targets.add(address);
    for (const id of ids) targets.add(new URL(`#${id}`, address).href);
    for (const href of hrefs) links.add(new URL(href, address).href);
  }
  const inside = [...links].filter((link) => link.startsWith(site.origin));
  expect(inside.length).toBeGreaterThan(rules.length + site.paths.length);
  expect(inside.filter((link) => !targets.has(link))).toEqual([]);
});

test("a rule's entry has its description, its examples and the real message", async () => {
  const page = await open("/rules/#hunk-count");
  const text = await page.getByRole("main").textContent();
  expect(text).toContain("A hunk has more or fewer lines than its header declares.");
  expect(text).toContain("4:1 error: Found 2 old and 3 new lines in the hunk");
  expect(text).toContain("<U+202E>jobs");
  expect(await page.getByText("A good example", { exact: true }).count()).toBe(rules.length);
});

test("search finds a rule", async () => {
  const page = await open("/");
  await page.getByRole("button", { name: "Search" }).click();
  await page.getByRole("dialog").getByRole("textbox").fill("fence-flattened");
  const results = page.getByRole("dialog").locator("a[href^='/rules/']");
  await results.first().waitFor();
  expect(await results.allTextContents()).toContain("fence-flattened");
});
