import { fileURLToPath } from "node:url";
import type { AstroIntegration } from "astro";
import { bypassGuard } from "./bypass-guard.ts";
import { registerPlugin } from "./register-plugin.ts";
import type { VerifyPages } from "./verify-pages.ts";

/** The options of the integration. */
export interface PlandiffOptions {
  /**
   * Components to use in place of plandiff's own: a path from the project's root that starts with
   * `./`, or anything else that a page could import.
   */
  components?: { CodeDiff?: string; CodeSnippet?: string; FileChanges?: string };
  /** Pages that must match the code, or `astro build` fails. */
  verify?: VerifyPages | VerifyPages[];
}

/** Lets every MDX page use plandiff's components, with no import. */
export function plandiff({ components = {}, verify = [] }: PlandiffOptions = {}): AstroIntegration {
  let root = "";
  return {
    name: "plandiff",
    hooks: {
      "astro:config:setup": async (setup) => {
        root = fileURLToPath(setup.config.root);
        const ours = fileURLToPath(new URL("./astro/Block.astro", import.meta.url));
        const resolve = (path: string = ours): string =>
          path.startsWith(".") ? fileURLToPath(new URL(path, setup.config.root)) : path;
        await registerPlugin(setup, {
          modules: {
            CodeDiff: resolve(components.CodeDiff),
            CodeSnippet: resolve(components.CodeSnippet),
            FileChanges: resolve(components.FileChanges),
          },
          warn: (message) => setup.logger.warn(message),
        });
        setup.updateConfig({ vite: { plugins: [bypassGuard()] } });
      },
      "astro:build:start": async ({ logger }) => {
        for (const pages of [verify].flat()) {
          const { verifyPages } = await import("./verify-pages.ts");
          await verifyPages(root, pages, (message) => logger.warn(message));
        }
      },
      // Starlight adds the MDX integration during set-up, so only now is the list complete.
      "astro:config:done": ({ config }) => {
        if (config.integrations.some(({ name }) => name === "@astrojs/mdx")) return;
        throw new Error(
          "plandiff needs Astro's MDX integration. Run `npx astro add mdx`, or install " +
            "@astrojs/mdx and write `integrations: [mdx(), plandiff()]` in your Astro config.",
        );
      },
    },
  };
}
