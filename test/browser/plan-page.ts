import type { BrowserContextOptions, Locator, Page } from "playwright-core";
import { expect, onTestFinished } from "vitest";
import { renderPlan } from "../../packages/html/src/public.ts";
import { browserForFile, type Served, serve } from "./chromium.ts";

type Open = (
  source: string,
  options?: BrowserContextOptions & { beforeLoad?: () => void },
) => Promise<{ page: Page; server: Served }>;

/**
 * Gives a test file a browser. The result opens a plan in a fresh profile, and fails the test if
 * the page throws.
 */
export function planOpener(flags: string[] = []): Open {
  const browser = browserForFile(flags);
  const pages = new Map<string, string>();

  return async (source, { beforeLoad, ...options } = {}) => {
    if (!pages.has(source)) pages.set(source, await renderPlan(source));
    const server = await serve(pages.get(source));
    const context = await browser().newContext({
      viewport: { width: 1280, height: 800 },
      permissions: ["clipboard-read", "clipboard-write"],
      ...options,
    });
    const errors: Error[] = [];
    onTestFinished(async () => {
      await context.close();
      await server.close();
      expect(errors).toEqual([]);
    });
    const page = await context.newPage();
    page.on("pageerror", (error) => errors.push(error));
    if (beforeLoad) await page.addInitScript(beforeLoad);
    await page.goto(server.url);
    return { page, server };
  };
}

/** Both views, for tests that must hold in each. */
export const views = ["Unified", "Split"] as const;

/** Clicks the first view switch in `scope`. */
export function chooseView(scope: Page | Locator, name: (typeof views)[number]): Promise<void> {
  return scope.getByRole("button", { name }).first().click();
}

/** The view on screen, for each diff that has two. */
export function shownViews(page: Page): Promise<string[]> {
  return page
    .locator(".plandiff[data-revision] table:visible")
    .evaluateAll((tables) =>
      tables.map((table) => (table.closest(".pd-split") ? "Split" : "Unified")),
    );
}

/** The visible code cells that hold some text. */
export function codeCell(page: Page, text: string): Locator {
  return page.locator("td.c:visible", { hasText: text });
}

/** The clipboard's text. */
export function clipboard(page: Page): Promise<string> {
  return page.evaluate(() => navigator.clipboard.readText());
}

/** Where an element is in the window. */
export function boxOf(element: Locator): Promise<DOMRect> {
  return element.evaluate((node) => node.getBoundingClientRect().toJSON());
}

/** One computed style of an element. */
export function styleOf(element: Locator, property: string): Promise<string> {
  return element.evaluate((node, name) => getComputedStyle(node).getPropertyValue(name), property);
}
