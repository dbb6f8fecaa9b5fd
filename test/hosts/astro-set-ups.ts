import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { expect, test } from "vitest";
import { checkout } from "../package/working-tree.ts";
import { type AstroHost, newPage, writeForTest } from "./astro-host.ts";

/** The line that gives a config `satteri()`. */
export const importSatteri = 'import { satteri } from "@astrojs/markdown-satteri";';

/** Puts `settings` in place of the config's `integrations` until the test ends. */
async function configure(host: AstroHost, settings: string, imports = ""): Promise<void> {
  const config = await host.project.read("astro.config.mjs");
  const changed = config.replace(/integrations: \[.*\]/, settings);
  await writeForTest(host, "astro.config.mjs", `${imports}\n${changed}`);
}

/** What happens when the config is not the usual one line. */
export function testSetUps(host: AstroHost): void {
  test("without the MDX integration, says how to add it", async () => {
    await configure(host, "integrations: [plandiff()]");
    const { status, output } = await host.project.run("astro", "build");
    expect(output).toContain("Run `npx astro add mdx`");
    expect(status).toBe(1);
  });

  test("components from the config replace ours, and a page's own replace those", async () => {
    const components = {
      CodeDiff: "./src/components/Wrapped.astro",
      CodeSnippet: "./src/components/Outline.astro",
    };
    await configure(host, `integrations: [plandiff(${JSON.stringify({ components })}), mdx()]`);
    const own = `
import CodeDiff from "../components/Outline.astro";
import Wrapped from "../components/Wrapped.astro";
export const CodeSnippet = Wrapped;
`;
    const source = await host.project.read("src/pages/page.mdx");
    await writeForTest(host, "src/pages/own.mdx", source + own);
    await host.project.succeed("astro", "build");

    const page = await newPage(host);
    async function drawn(route: string) {
      await page.setContent(await host.project.read(`dist/${route}/index.html`));
      const texts = async (selector: string) =>
        (await page.locator(selector).allInnerTexts()).map((text) => text.replace(/\s+/g, " "));
      return {
        wrapped: await texts(".wrapped :is(.pd-title, .pd-prose)"),
        outline: await texts(".outline"),
      };
    }
    expect(await drawn("page")).toEqual({
      wrapped: ["src/retry.ts", "One try loses the job.", "See backoff and the entry."],
      outline: ["src/worker.ts Runs once per failure."],
    });
    expect(await drawn("own")).toEqual({
      wrapped: ["src/worker.ts", "Runs once per failure."],
      outline: ["src/retry.ts One try loses the job."],
    });
  });
}

/** An option of `mdx()` that keeps the plugin from running must be named, with the page. */
export function testBypass(host: AstroHost, option: string, value: string, imports = ""): void {
  test(`with mdx({ ${option}: ${value} }), says to remove the option`, async () => {
    await configure(host, `integrations: [mdx({ ${option}: ${value} }), plandiff()]`, imports);
    const { status, output } = await host.project.run("astro", "build");
    expect(output).toMatch(/(page|entry)\.mdx uses <\w+>, but plandiff's plugin did not run/);
    expect(output).toContain(`mdx({ ${option}`);
    expect(output).toContain("Remove that option");
    expect(status).toBe(1);
  });
}

/** A Sätteri from before 0.10 cannot run the plugin, and must not break other pages for that. */
export function testOldSatteri(host: AstroHost): void {
  test("with a Sätteri that is too old, says what to change and still reads Markdown", async () => {
    const settings = "markdown: { processor: satteri() }, integrations: [mdx(), plandiff()]";
    await configure(host, settings, importSatteri);
    const { status, output } = await host.project.run("astro", "build");
    expect(output).toMatch(/\.mdx uses <CodeDiff>, but this project's Sätteri is too old.*Update/);
    expect(output).not.toContain("markdown.md");
    expect(status).toBe(1);
  });
}

/** Compiles a config that uses the integration. Astro's own declarations are not ours to check. */
export function testConfigTypes(host: AstroHost): void {
  test("the integration's types fit an Astro config", async () => {
    const file = "astro-config.mts";
    const source = await readFile(join(checkout, "test/package/consumer", file), "utf8");
    await writeForTest(host, file, source);
    const tsc = join(checkout, "node_modules/.bin/tsc");
    const flags = "--strict --target es2022 --module nodenext --skipLibCheck --noEmit".split(" ");
    expect(await host.project.succeed(tsc, file, ...flags)).toBe("");
  });
}

/** What the `verify` option does to a build. */
export function testVerify(host: AstroHost): void {
  test("a page that no longer matches the code fails the build at its line", async () => {
    const verify = { pages: "src/pages/page.mdx", repo: "app", expect: "applied", inOrder: true };
    await configure(host, `integrations: [mdx(), plandiff(${JSON.stringify({ verify })})]`);
    const retry = (attempts: number) =>
      `export const attempts = ${attempts};\nexport const label = "<b>{tries}</b>";\n`;
    await writeForTest(host, "app/src/worker.ts", `${"\n".repeat(6)}await retry(job);\n`);
    await writeForTest(host, "app/src/retry.ts", retry(5));
    await writeForTest(host, "app/test/backoff.test.ts", "");
    await host.project.succeed("astro", "build");

    await host.project.write("app/src/retry.ts", retry(6));
    const { status, output } = await host.project.run("astro", "build");
    expect(output).toContain("src/pages/page.mdx:12:1: Found `export const attempts = 5;`");
    expect(status).toBe(1);
  });
}
