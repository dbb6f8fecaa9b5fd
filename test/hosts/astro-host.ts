import { rm } from "node:fs/promises";
import { join } from "node:path";
import type { Browser, Page } from "playwright-core";
import { afterAll, beforeAll, onTestFinished } from "vitest";
import { launchChromium } from "../browser/chromium.ts";
import { installProject, type Project, type Server } from "./project.ts";

/** An installed Astro project and a browser, there from the first test of the file to the last. */
export interface AstroHost {
  project: Project;
  browser: Browser;
}

/** Installs a fixture, over the pages that all Astro fixtures share, before the file's tests. */
export function astroHost(name: string, ...shared: string[]): AstroHost {
  const host = {} as AstroHost;
  beforeAll(async () => {
    host.project = await installProject(name, "astro-pages", ...shared);
    host.browser = await launchChromium();
    return () => host.browser.close();
  });
  return host;
}

/** Gives the address of a path on a running server. */
export type UrlOf = (path: string) => string;

/** Runs `astro dev`, or builds and runs `astro preview`, around the tests of this `describe`. */
export function astroServer(host: AstroHost, command: "dev" | "preview"): UrlOf {
  let server: Server | undefined;
  beforeAll(async () => {
    if (command === "preview") await host.project.succeed("astro", "build");
    // Without --ignore-lock, Astro 7 detaches the server when a coding agent runs the tests.
    const flags = ["--ignore-lock", "--host", "127.0.0.1", "--port", "0"];
    server = await host.project.start("astro", command, ...flags);
  });
  afterAll(() => server?.stop());
  return (path) => new URL(path, server?.url).href;
}

/** A page with empty storage, closed when the test ends. */
export async function newPage({ browser }: AstroHost): Promise<Page> {
  const page = await browser.newPage();
  onTestFinished(() => page.close());
  return page;
}

/** Writes a file, and puts back what was there when the test ends. */
export async function writeForTest({ project }: AstroHost, path: string, text: string) {
  const before = await project.read(path).catch(() => undefined);
  onTestFinished(() =>
    before === undefined ? rm(join(project.root, path)) : project.write(path, before),
  );
  await project.write(path, text);
}

/** A page's text with its second note moved off the diff. The error is at line 20, column 13. */
export function withBadNote(page: string): string {
  return page.replace('<Annotation lines="1">', '<Annotation lines="40">');
}
