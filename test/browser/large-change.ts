import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { BrowserContextOptions } from "playwright-core";
import { afterAll, beforeAll, expect, onTestFinished } from "vitest";
import { startReview } from "../cli/review-server.ts";
import { runCli } from "../cli/run-cli.ts";
import { noPoll } from "../cli/start-server.ts";
import { write } from "../cli/verify-setup.ts";
import { browserForFile, serve } from "./chromium.ts";

const installed = (path: string) => new URL(`../../node_modules/${path}`, import.meta.url);
const read = (path: string) => readFileSync(installed(path), "utf8");
const start = (path: string) => read(path).split(/^/m).slice(0, 300).join("");

/** The three pages that share the frame. */
export const pages = ["built plan", "live plan", "live change"] as const;

/** A release of real files: parts of zod going from CommonJS to ES modules, and a minified preact. */
function writeRelease(cwd: string): void {
  for (const folder of ["v3/helpers", "v4/mini"]) {
    for (const name of readdirSync(installed(`zod/${folder}`))) {
      if (!name.endsWith(".cjs")) continue;
      const path = `${folder}/${name.slice(0, -4)}`;
      write(cwd, { [`old/${path}.js`]: start(`zod/${path}.cjs`) });
      write(cwd, { [`new/${path}.js`]: start(`zod/${path}.js`) });
    }
  }
  const source = read("preact/src/diff/children.js");
  write(cwd, {
    "old/src/a-name-that-is-far-too-long-for-any-sidebar.test.js": source,
    "new/src/a-name-that-is-far-too-long-for-any-sidebar.test.js": source
      .split("\n")
      .map((line, at) => (at === 99 || at === 199 ? `// edit ${at + 1}` : line))
      .join("\n"),
    "new/lib/preact.min.js": read("preact/dist/preact.min.js"),
    "new/lib/preact.min.js.map": read("preact/dist/preact.min.js.map"),
    "new/yarn.lock": Array.from({ length: 60 }, (_, at) => `locked${at + 1}end\n`).join(""),
  });
}

/**
 * Gives a test file a browser and the release. The result opens it on one of the pages, and fails
 * the test on an error in the page or a breach of its policy.
 */
export function releaseOpener() {
  const browser = browserForFile();
  const cwd = mkdtempSync(join(tmpdir(), "plandiff-"));
  const folders = ["--baseline", "old", "--final", "new"];
  beforeAll(async () => {
    writeRelease(cwd);
    write(cwd, { "plan.mdx": (await runCli(["draft", ...folders], { cwd })).stdout });
    expect((await runCli(["build", "plan.mdx", "-o", "plan.html"], { cwd })).code).toBe(0);
  });
  afterAll(() => rmSync(cwd, { recursive: true }));

  const urlOf = async (kind: (typeof pages)[number]): Promise<string> => {
    if (kind === "live change") return (await startReview(folders, { cwd, ...noPoll })).url;
    if (kind === "live plan")
      return (await startReview(["plan.mdx", "--repo", "old"], { cwd, ...noPoll })).url;
    const server = await serve(readFileSync(join(cwd, "plan.html"), "utf8"));
    onTestFinished(server.close);
    return server.url;
  };

  return async (kind: (typeof pages)[number], options: BrowserContextOptions = {}) => {
    const url = await urlOf(kind);
    const page = await browser().newPage({ viewport: { width: 1366, height: 800 }, ...options });
    const faults: string[] = [];
    page.on("pageerror", ({ message }) => faults.push(message));
    page.on("console", (message) => {
      if (/Content Security Policy/i.test(message.text())) faults.push(message.text());
    });
    onTestFinished(async () => {
      await page.close();
      expect(faults).toEqual([]);
    });
    await page.goto(url);
    await page.locator("td.c:visible").first().waitFor();
    return {
      page,
      url,
      /** The diff of the file whose path ends like this. */
      figure: (end: string) =>
        page.locator("figure").filter({
          has: page.locator(".pd-title", { hasText: new RegExp(`${end}$`) }),
        }),
      /** The sidebar's row for a path. */
      row: (path: string) => page.locator(`.frame-file[title^="${path},"]`),
      /** The path of the file that the sidebar marks. */
      current: async () =>
        (await page.locator(".frame-tree [aria-current]").getAttribute("title")).split(",")[0],
    };
  };
}
