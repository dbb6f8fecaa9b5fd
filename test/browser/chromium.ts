import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import axe from "axe-core";
import { type Browser, chromium, type Locator, type Page } from "playwright-core";
import { afterAll, beforeAll } from "vitest";
import { findChromium } from "./install-chromium.ts";

const featuresOff = [
  // A full Chromium loads these for the window of each context, which doubles the cost of a page.
  "InitialWebUI",
  "PreloadTopChromeWebUI",
  "SpareRendererForSitePerProcess",
  "WebUIOmniboxAimPopup",
  "WebUIOmniboxFullPopup",
  "WebUIOmniboxPopup",
  "WebUIReloadButton",
  // This list replaces Playwright's own, of which the tests need these.
  "AvoidUnnecessaryBeforeUnloadCheckSync",
  "DestroyProfileOnBrowserClose",
  "HttpsUpgrades",
  "MediaRouter",
  "PaintHolding",
];

/** Starts a headless Chromium that makes no requests of its own. */
export async function launchChromium(flags: string[] = []): Promise<Browser> {
  const executablePath = findChromium();
  if (!executablePath) throw new Error("No Chromium found. Set PLANDIFF_CHROMIUM to its path.");
  const browser = await chromium.launch({
    executablePath,
    args: [
      "--disable-background-networking",
      "--disable-component-update",
      "--disable-gpu",
      "--disable-quic",
      "--disable-sync",
      "--no-first-run",
      `--disable-features=${featuresOff}`,
      ...flags,
    ],
  });
  // Playwright's 30 seconds are too few for a large page on a busy machine.
  browser.on("context", (context) => context.setDefaultTimeout(120_000));
  return browser;
}

/** Gives a test file a browser, which is open from its first test to its last. */
export function browserForFile(flags: string[] = []): () => Browser {
  let browser: Browser;
  beforeAll(async () => {
    browser = await launchChromium(flags);
  });
  afterAll(() => browser?.close());
  return () => browser;
}

/** Lets the page draw some frames, and so finish what it has begun. */
export const frames = (page: Page) =>
  page.evaluate(async () => {
    for (let left = 10; left > 0; left--) await new Promise(requestAnimationFrame);
  });

/** Scrolls an element to the middle of the window, and gives its place once it rests there. */
export async function scrollToMiddle(element: Locator): Promise<number> {
  await element.evaluate((node) => node.scrollIntoView({ block: "center", behavior: "instant" }));
  await frames(element.page());
  return element.evaluate((node) => node.getBoundingClientRect().top);
}

/** A running server. */
export interface Served {
  url: string;
  /** Changes what the next request gets. */
  replace(html: string): void;
  close(): Promise<void>;
}

/** Serves one page, at every path, on a free loopback port. */
export async function serve(html: string): Promise<Served> {
  let body = html;
  const server = createServer((_request, response) => {
    response.writeHead(200, {
      "content-type": "text/html; charset=utf-8",
      "cache-control": "no-store",
    });
    response.end(body);
  });
  await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/`,
    replace(next) {
      body = next;
    },
    close: () =>
      new Promise((resolve) => {
        server.close(() => resolve());
        server.closeAllConnections();
      }),
  };
}

/** What axe finds wrong with the page, one line per element. */
export async function axeViolations(page: Page): Promise<string[]> {
  if (!(await page.evaluate(() => "axe" in window))) await page.evaluate(axe.source);
  // Every rule still runs. Describing each element that passes would take most of the time.
  const violations = await page.evaluate<axe.Result[]>(
    'axe.run({ resultTypes: ["violations"] }).then(({ violations }) => violations)',
  );
  return violations.flatMap(({ id, nodes }) =>
    nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`),
  );
}
