import { writeFile } from "node:fs/promises";
import { defineConfig } from "tsdown";
import { inlineAssets, minify } from "./.config/inline-assets.ts";

export default defineConfig({
  entry: {
    index: "packages/diff/src/public.ts",
    remark: "packages/remark/src/public.ts",
    react: "packages/react/src/public.ts",
    viewer: "packages/react/src/viewer/index.ts",
    html: "packages/html/src/public.ts",
    cli: "packages/cli/src/index.ts",
  },
  dts: true,
  fixedExtension: false,
  logLevel: "warn",
  plugins: [inlineAssets()],
  hooks: {
    "build:done": async () =>
      writeFile("dist/styles.css", await minify("packages/react/src/styles/index.css")),
  },
});
