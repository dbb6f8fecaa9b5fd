import { expect, test } from "vitest";
import { type AstroHost, newPage, writeForTest } from "./astro-host.ts";

function configure(host: AstroHost, integrations: string, imports = ""): Promise<void> {
  const config = `${imports}
    import mdx from "@astrojs/mdx";
    import plandiff from "plandiff/astro";
    export default { integrations: [${integrations}] };`;
  return writeForTest(host, "astro.config.mjs", config);
}

/** What happens when the config is not the usual one line. */
export function testSetUps(host: AstroHost): void {
  test("without the MDX integration, says how to add it", async () => {
    await configure(host, "plandiff()");
    const { status, output } = await host.project.run("astro", "build");
    expect(output).toContain("Run `npx astro add mdx`");
    expect(status).toBe(1);
  });

  test("components from the config replace ours, and a page's own replace those", async () => {
    const components = {
      CodeDiff: "./src/components/Wrapped.astro",
      CodeSnippet: "./src/components/Outline.astro",
    };
    await configure(host, `plandiff(${JSON.stringify({ components })}), mdx()`);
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
    await configure(host, `mdx({ ${option}: ${value} }), plandiff()`, imports);
    const { status, output } = await host.project.run("astro", "build");
    expect(output).toMatch(/(page|entry)\.mdx uses <Code\w+>, but plandiff's plugin did not run/);
    expect(output).toContain(`mdx({ ${option}`);
    expect(output).toContain("Remove that option");
    expect(status).toBe(1);
  });
}
