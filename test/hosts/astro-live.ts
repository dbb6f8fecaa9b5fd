import type { Page } from "playwright-core";
import { describe, expect, test } from "vitest";
import { type AstroHost, astroServer, newPage, withBadNote, writeForTest } from "./astro-host.ts";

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

/** What a reader sees across `<ClientRouter />` navigation, and an author in `astro dev`. */
export function testLivePages(host: AstroHost): void {
  describe("ClientRouter", () => {
    const url = astroServer(host, "preview");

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

  describe("astro dev", () => {
    const url = astroServer(host, "dev");

    test.for([
      { route: "/page/", path: "src/pages/page.mdx" },
      { route: "/entry/", path: "src/content/docs/entry.mdx" },
    ])("shows an edit, an error at its line, and the repair in $path", async ({ route, path }) => {
      const page = await newPage(host);
      const connected = page.waitForEvent("console", (line) => /connected\./.test(line.text()));
      await page.goto(url(route));
      await connected;
      await expectWorkingToggle(page);

      const source = await host.project.read(path);
      await writeForTest(host, path, source.replace("retry(job)", "retry(edited)"));
      await page.getByText("await retry(edited);").waitFor();

      await host.project.write(path, withBadNote(source));
      const overlay = page.locator("vite-error-overlay");
      expect(await overlay.locator("#message-content").textContent()).toContain(`${path}:20:13: `);
      expect(await overlay.locator("#code h2").textContent()).toMatch(/\.mdx:20:13$/);
      expect(await overlay.locator(".error-line").textContent()).toContain('lines="40"');

      await host.project.write(path, source);
      await overlay.waitFor({ state: "detached" });
      await page.getByText("await retry(job);").waitFor();
    });
  });
}
