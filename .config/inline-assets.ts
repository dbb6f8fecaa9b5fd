import { relative, resolve } from "node:path";
import { build } from "esbuild";
import type { Rolldown } from "tsdown";
import { readExplanations } from "./rule-docs.ts";

const query = "?minified";
const ruleDocs = "virtual:rule-docs";

/** Bundles and minifies a stylesheet, or a script for the browser. */
export async function minify(path: string): Promise<string> {
  const { outputFiles } = await build({
    entryPoints: [resolve(path)],
    bundle: true,
    minify: true,
    write: false,
    format: "iife",
    target: "es2022",
  });
  return outputFiles.map((file) => file.text.trimEnd()).join("");
}

/**
 * Provides two kinds of import, both in the build and in the tests: `./file?minified` is that file
 * as minified text, and `virtual:rule-docs` is the text and examples of every rule.
 */
export function inlineAssets(): Rolldown.Plugin & { enforce: "pre" } {
  // The suffix keeps the bundlers' own CSS handling away from the module.
  const suffix = ".minified.js";
  return {
    name: "inline-assets",
    enforce: "pre",
    async resolveId(source, importer) {
      if (source === ruleDocs) return `\0${ruleDocs}`;
      if (!source.endsWith(query)) return null;
      const resolved = await this.resolve(source.slice(0, -query.length), importer);
      // The path is relative because the id appears in a comment in the published code.
      return resolved && `\0${relative(".", resolved.id)}${suffix}`;
    },
    async load(id) {
      if (id === `\0${ruleDocs}`) return `export default ${JSON.stringify(readExplanations())};`;
      if (!id.endsWith(suffix)) return null;
      return `export default ${JSON.stringify(await minify(id.slice(1, -suffix.length)))};`;
    },
  };
}
