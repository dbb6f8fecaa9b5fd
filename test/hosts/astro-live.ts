import type { Page } from "playwright-core";
import { describe, expect, test, vi } from "vitest";
import {
  type AstroHost,
  astroServer,
  newPage,
  type UrlOf,
  withBadNote,
  writeForTest,
} from "./astro-host.ts";

/** Follows a link in the layout, and waits for the page that says `text`. */
async function follow(page: Page, name: string, text: string): Promise<void> {
  await page.getByRole("navigation").getByRole("link", { name }).click();
  await page.getByText(text).waitFor();
}

async function expectWorkingToggle(page: Page): Promise<void> {
  await page.getByRole("button", { name: "Split" }).click();
  expect(await page.locator(".pd-split table").isVisible()).toBe(true);
  await page.getByRole("button", { name: "Unified" }).click();
  expect(await page.locator(".pd-split table").isVisible()).toBe(false);
}

/** Returns a function that waits until the page's present document hears from the dev server. */
function watchHotReload(page: Page): () => Promise<unknown> {
  let connected = false;
  page.on("request", (request) => {
    if (request.isNavigationRequest()) connected = false;
  });
  page.on("console", (line) => {
    if (line.text() === "[vite] connected.") connected = true;
  });
  return () => vi.waitUntil(() => connected, { timeout: 30_000 });
}

/** What a reader of the built site sees across `<ClientRouter />` navigation. */
export function testClientRouter(host: AstroHost, url: UrlOf): void {
  describe("ClientRouter", () => {
    test("the toggle works on each page that it swaps in", async () => {
      const page = await newPage(host);
      const events: string[] = [];
      page.on("load", () => events.push("load"));
      page.on("pageerror", (error) => events.push(error.message));
      await page.goto(url("/prose/"));
      await follow(page, "page", "A plain page.");
      await expectWorkingToggle(page);
      await follow(page, "entry", "An entry of a collection.");
      await expectWorkingToggle(page);
      await follow(page, "prose", "A page without diffs.");
      await page.goBack();
      await expectWorkingToggle(page);
      expect(events).toEqual(["load"]);
    });
  });
}

/** What an author sees in `astro dev`. */
export function testDevServer(host: AstroHost): void {
  describe("astro dev", () => {
    const url = astroServer(host, "dev");

    test.for([
      { route: "/page/", path: "src/pages/page.mdx" },
      { route: "/entry/", path: "src/content/docs/entry.mdx" },
    ])("shows an edit, an error at its line, and the repair in $path", async ({ route, path }) => {
      const page = await newPage(host);
      const listening = watchHotReload(page);
      await page.goto(url(route));
      await expectWorkingToggle(page);

      const source = await host.project.read(path);
      await listening();
      await writeForTest(host, path, source.replace("retry(job)", "retry(edited)"));
      await page.getByText("await retry(edited);").waitFor();

      await listening();
      const failed = page.waitForResponse((response) => response.status() === 500);
      await host.project.write(path, withBadNote(source));
      await failed;
      // Astro sends the error 200 ms after its error page, which on a busy machine can be before
      // that page listens. Another request has it sent again.
      const overlay = page.locator("vite-error-overlay");
      await listening();
      if ((await overlay.count()) === 0) await page.request.get(url(route));
      expect(await overlay.locator("#message-content").textContent()).toContain(`${path}:20:13: `);
      expect(await overlay.locator("#code h2").textContent()).toMatch(/\.mdx:20:13$/);
      expect(await overlay.locator(".error-line").textContent()).toContain('lines="40"');

      await host.project.write(path, source);
      await overlay.waitFor({ state: "detached" });
      await page.getByText("await retry(job);").waitFor();
    });
  });
}
