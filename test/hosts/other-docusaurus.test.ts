import { once } from "node:events";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { serve } from "@hono/node-server";
import { serveStatic } from "@hono/node-server/serve-static";
import { Hono } from "hono";
import { beforeAll, describe, expect, test } from "vitest";
import { browserForFile } from "../browser/chromium.ts";
import { installProject, type Project } from "./project.ts";
import { backgrounds, dark, light, open, testReactApp } from "./react-app.ts";

const browser = browserForFile();
let project: Project;

beforeAll(async () => {
  project = await installProject("docusaurus");
});

describe("a built site", () => {
  let output: string;
  let url: string;

  beforeAll(async () => {
    // PostCSS runs without the minifier too. The fixture's `browserslist` is wide enough to make it
    // rewrite `:is()`, and so warn where it cannot.
    output = await project.succeed("docusaurus", "build", "--no-minify");
    // `docusaurus serve` cannot choose a free port.
    const { fetch } = new Hono().use(serveStatic({ root: join(project.root, "build") }));
    const server = serve({ fetch, hostname: "127.0.0.1", port: 0, overrideGlobalObjects: false });
    await once(server, "listening");
    url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
    return () => void server.close();
  });

  test("builds with no warning", () => {
    expect(output).toContain("[SUCCESS]");
    expect(output).not.toMatch(/warn/i);
  });

  test("the rewritten stylesheet draws a diff as the original does", async () => {
    const { page } = await open(browser(), url);
    await page.getByRole("button", { name: "Split" }).click();
    await page.locator(".pd-split table").waitFor();
    const styles = () =>
      page.locator(".plandiff :is(tr, td)").evaluateAll((elements) =>
        elements.map((element) => {
          const { backgroundColor, borderLeftWidth, display, padding } = getComputedStyle(element);
          return { name: element.className, backgroundColor, borderLeftWidth, display, padding };
        }),
      );
    const rewritten = await styles();

    await page.locator("link[rel=stylesheet]").evaluate((link) => link.remove());
    await page.addStyleTag({ path: join(project.root, "node_modules/plandiff/dist/styles.css") });

    expect(rewritten).toEqual(await styles());
  });

  testReactApp(browser, () => url);

  test("diffs follow the site's theme, and not the system's", async () => {
    const { page } = await open(browser(), url, { colorScheme: "dark" });
    expect(await backgrounds(page)).toEqual(light);

    await page.getByRole("button", { name: "Switch between dark and light mode" }).click();
    await expect.poll(() => backgrounds(page)).toEqual(dark);
  });

  test("a page with a heading id and HTML comments builds, and passes `check`", async () => {
    const { page } = await open(browser(), `${url}logging/`);
    expect(await page.locator("h2#worker + .plandiff").count()).toBe(1);

    const report = await project.succeed("plandiff", "check", "docs/logging.mdx");
    expect(report).toMatch(/no problems/i);
  });
});

test("a bad page fails the build at its line and column", async () => {
  const page = await project.read("docs/logging.mdx");
  await project.write("docs/bad.mdx", page.replace("+  log.warn", "log.warn"));

  const { status, output } = await project.run("docusaurus", "build", "--no-minify");

  expect(output).toContain("docs/bad.mdx:16:1: ");
  expect(status).toBe(1);
});
