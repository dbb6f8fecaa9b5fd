import type { Page } from "playwright-core";
import { describe, expect, test } from "vitest";
import {
  type AstroHost,
  astroServer,
  newPage,
  type UrlOf,
  withBadNote,
  writeForTest,
} from "./astro-host.ts";

/** Opens a page, and resolves to the text of the document and of everything it loads. */
async function load(page: Page, url: string): Promise<string> {
  const bodies: Promise<string>[] = [];
  page.on("response", (response) => bodies.push(response.text()));
  expect((await page.goto(url))?.status()).toBe(200);
  return (await Promise.all(bodies)).join("\n");
}

const ourCss = /\.pd-card\s*\{/;
const ourScript = /Diff view/;
const react = /react\.(transitional\.)?element|<astro-island/;

/** What every Astro set-up must do in `astro build`. `testMore` adds tests of the same build. */
export function testBuilds(
  host: AstroHost,
  testMore?: (host: AstroHost, url: UrlOf) => void,
): void {
  describe("a built site", () => {
    const url = astroServer(host, "preview");

    test.for([
      { path: "/page/", attempts: 5, link: "/entry/" },
      { path: "/entry/", attempts: 9, link: "/page/" },
    ])("draws each kind of block, with its notes, at $path", async ({ path, attempts, link }) => {
      const page = await newPage(host);
      const loaded = await load(page, url(path));
      expect(loaded).toMatch(ourCss);
      expect(loaded).toMatch(ourScript);
      expect(loaded).not.toMatch(react);

      expect(await page.locator(".pd-title").allTextContents()).toEqual([
        "src/retry.ts",
        "src/worker.ts",
      ]);
      expect(await page.locator(".pd-file").allTextContents()).toEqual([
        "test/backoff.test.ts",
        "docs/**",
      ]);
      expect(await page.locator(".pd-unified td.c").allTextContents()).toEqual([
        "Removed line: export const attempts = 1;",
        `Added line: export const attempts = ${attempts};`,
        'export const label = "<b>{tries}</b>";',
        "await retry(job);",
      ]);
      const note = (name: string) => page.getByRole("note", { name, exact: true });
      expect(await note("Line 1, old side").locator("strong").textContent()).toBe("loses");
      expect(await note("Line 1").locator("code").textContent()).toBe("backoff");
      expect(await note("Line 1").getByRole("link").getAttribute("href")).toBe(link);
      expect(await note("Line 7").locator("em").textContent()).toBe("once");

      await page.getByRole("button", { name: "Split" }).click();
      expect(await page.locator(".pd-split table").isVisible()).toBe(true);
      expect(await page.locator(".pd-unified").first().isVisible()).toBe(false);
    });

    test.for(["/prose/", "/mention/", "/markdown/"])(
      "loads nothing of ours at %s",
      async (path) => {
        const loaded = await load(await newPage(host), url(path));
        expect([ourCss, ourScript].filter((ours) => ours.test(loaded))).toEqual([]);
      },
    );

    test.for(["/mention/", "/markdown/"])("leaves a tag in code alone at %s", async (path) => {
      const page = await newPage(host);
      await page.goto(url(path));
      expect(await page.locator("main code").allTextContents()).toEqual([
        "<CodeDiff>",
        '<CodeDiff file="a.ts">not a diff</CodeDiff>',
      ]);
    });

    testMore?.(host, url);
  });

  test.for(["src/pages/page.mdx", "src/content/docs/entry.mdx"])(
    "a mistake in %s fails the build with file, line and column",
    async (path) => {
      await writeForTest(host, path, withBadNote(await host.project.read(path)));
      const { status, output } = await host.project.run("astro", "build");
      expect(output).toContain(`${path}:20:13: `);
      expect(status).toBe(1);
    },
  );
}
