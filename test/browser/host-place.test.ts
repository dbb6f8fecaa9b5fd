import { parseDiff } from "@plandiff/diff";
import { viewDiff } from "@plandiff/highlight";
import { CodeDiff, stylesheet } from "@plandiff/react";
import { build } from "esbuild";
import type { Page } from "playwright-core";
import { createElement } from "react";
import { renderToString } from "react-dom/server";
import { describe, expect, onTestFinished, test } from "vitest";
import { browserForFile, frames, serve } from "./chromium.ts";
import { boxOf, chooseView, shownViews } from "./plan-page.ts";

const browser = browserForFile(["--enable-smooth-scrolling"]);

function diff(name: string): string {
  const lines = Array.from({ length: 150 }, (_, n) => {
    const words = "word ".repeat(n % 3 ? 1 : 25);
    return `-was ${name}${n} ${words}\n+${name}${n}end ${words}\n`;
  });
  const view = viewDiff(parseDiff(`@@ -1,150 +1,150 @@\n${lines.join("")}`).diff, {
    id: name,
    revision: "r1",
    file: `${name}.txt`,
    showLineNumbers: true,
    showLineCounts: true,
    annotations: [],
  });
  return renderToString(createElement(CodeDiff, { model: JSON.stringify(view) }));
}

const prose = Array.from({ length: 60 }, (_, n) => `<p>p${n}end ${"prose ".repeat(40)}</p>`);
const content = `<h1 id="start">Plan</h1>${diff("a")}${diff("b")}${prose.join("")}`;

/** Like Astro's, this router keeps the scroll offset in its own state, and swaps the page later. */
const router = `
  history.scrollRestoration = "manual";
  const main = document.querySelector("main");
  const show = async (top) => {
    const text = await (await fetch(location.pathname)).text();
    main.innerHTML = new DOMParser().parseFromString(text, "text/html").querySelector("main").innerHTML;
    scrollTo({ top, behavior: "instant" });
    viewer.enhance();
    main.dataset.path = location.pathname;
  };
  document.querySelector("[href='/other']").onclick = (event) => {
    event.preventDefault();
    history.replaceState({ top: scrollY }, "");
    history.pushState({ top: 0 }, "", "/other");
    show(0);
  };
  onpopstate = ({ state }) => show(state.top);`;

const { outputFiles } = await build({
  entryPoints: [`${import.meta.dirname}/../../packages/react/src/viewer/public.ts`],
  bundle: true,
  globalName: "viewer",
  write: false,
});

/** Opens a page such as a docs site has. A change of its padding turns off scroll anchoring. */
async function openHost({ script = "", styles = "" } = {}): Promise<Page> {
  const server = await serve(`<!doctype html><meta name="viewport" content="width=device-width">
    <style>${stylesheet} nav { position: fixed; bottom: 0; z-index: 9 } main { padding: 0 40px }
    @media (width < 900px) { main { padding: 0 8px } } ${styles}</style>
    <nav><a href="#start">Start</a> <a href="/other">Other</a></nav><main>${content}</main>
    <script>${outputFiles[0].text}</script><script type="module">viewer.enhance(); ${script}</script>`);
  const page = await browser().newPage({ viewport: { width: 1200, height: 700 } });
  const errors: Error[] = [];
  page.on("pageerror", (error) => errors.push(error));
  onTestFinished(async () => {
    await page.close();
    await server.close();
    expect(errors).toEqual([]);
  });
  await page.goto(server.url);
  return page;
}

async function switchToSplit(page: Page): Promise<void> {
  await chooseView(page, "Split");
  await expect.poll(() => shownViews(page)).toEqual(["Split", "Split"]);
}

/** Brings some text near the top, and gives a function that waits for it to rest in that spot. */
async function read(page: Page, text: string) {
  const element = page.locator(":is(td.c, p):visible", { hasText: text });
  await element.evaluate((node) =>
    scrollBy({ top: node.getBoundingClientRect().top - 18, behavior: "instant" }),
  );
  await frames(page);
  const { top } = await boxOf(element);
  const drift = async () => {
    await frames(page);
    return Math.abs((await boxOf(element)).top - top);
  };
  return () => expect.poll(drift).toBeLessThan(2);
}

describe.each([
  ["a line", "b91end"],
  ["a paragraph below the diffs", "p20end"],
])("in a host, %s keeps its place", (_, text) => {
  test.each([
    ["a heading", "Start", ""],
    ["a heading, with smooth scrolling", "Start", "html { scroll-behavior: smooth }"],
    ["another page", "Other", ""],
  ])("through Back from %s, after a switch of view", async (_, link, styles) => {
    const page = await openHost({ styles });
    const isBack = await read(page, text);
    await page.getByRole("link", { name: link }).click();
    await page.waitForFunction(() => scrollY < 50);
    await switchToSplit(page);
    await page.goBack();
    await isBack();
    expect(await page.evaluate(() => [history.state, history.scrollRestoration])).toEqual([
      null,
      "auto",
    ]);
  });

  test("through a router's Back, after a switch of view", async () => {
    const page = await openHost({ script: router });
    const isBack = await read(page, text);
    const top = await page.evaluate(() => scrollY);
    await page.getByRole("link", { name: "Other" }).click();
    await page.locator("[data-path='/other']").waitFor();
    await switchToSplit(page);
    await page.goBack();
    await page.locator("[data-path='/']").waitFor();
    await isBack();
    expect(await page.evaluate(() => history.state)).toEqual({ top });
  });

  test("through a reload in split view", async () => {
    const page = await openHost();
    await switchToSplit(page);
    const isBack = await read(page, text);
    await page.reload();
    await isBack();
  });

  test.each(["Unified", "Split"])("through a resize and a rotation in %s view", async (view) => {
    const page = await openHost();
    if (view === "Split") await switchToSplit(page);
    const isBack = await read(page, text);
    for (const [width, height] of [
      [1000, 700],
      [800, 400],
      [400, 800],
      [800, 400],
    ]) {
      await page.setViewportSize({ width, height });
      await isBack();
    }
  });
});
