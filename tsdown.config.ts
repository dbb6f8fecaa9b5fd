import { writeFile } from "node:fs/promises";
import { pathToFileURL } from "node:url";
import { defineConfig } from "tsdown";
import { inlineAssets, minify } from "./.config/inline-assets.ts";
import { rulesPageSource } from "./.config/rule-docs.ts";

export default defineConfig({
  entry: {
    index: "packages/diff/src/public.ts",
    plan: "packages/api/src/public.ts",
    remark: "packages/remark/src/public.ts",
    react: "packages/react/src/public.ts",
    viewer: "packages/react/src/viewer/public.ts",
    html: "packages/html/src/public.ts",
    astro: "packages/astro/src/public.ts",
    "astro/render-block": "packages/astro/src/render-block.tsx",
    capture: "packages/capture/src/public.ts",
    message: "packages/message/src/public.ts",
    cli: "packages/cli/src/index.ts",
  },
  copy: [{ from: "packages/astro/src/Block.astro", to: "dist/astro" }],
  // Without `eager`, the types of a workspace that no entry belongs to are not found.
  dts: { eager: true },
  fixedExtension: false,
  logLevel: "warn",
  plugins: [inlineAssets()],
  hooks: {
    "build:done": async () => {
      await writeFile("dist/styles.css", await minify("packages/react/src/styles/index.css"));
      // The rules page is rendered by the code that was just built.
      const { renderPlan } = await import(pathToFileURL("dist/html.js").href);
      await writeFile("dist/rules.html", await renderPlan(rulesPageSource()));
    },
  },
});
