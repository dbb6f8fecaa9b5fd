import { readFile } from "node:fs/promises";
import { relative, resolve } from "node:path";
import { build } from "esbuild";
import type { Rolldown } from "tsdown";
import { readExplanations } from "./rule-docs.ts";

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

/** How each query of an import turns its file into text. */
const readers: Record<string, (path: string) => Promise<string>> = {
  minified: minify,
  raw: (path) => readFile(path, "utf8"),
};

/**
 * Provides three kinds of import, both in the build and in the tests: `./file?raw` is that file as
 * text, `./file?minified` is it minified, and `virtual:rule-docs` is the text and examples of every
 * rule.
 */
export function inlineAssets(): Rolldown.Plugin & { enforce: "pre" } {
  return {
    name: "inline-assets",
    enforce: "pre",
    async resolveId(source, importer) {
      if (source === ruleDocs) return `\0${ruleDocs}`;
      const [, file, query = ""] = /^(.+)\?(minified|raw)$/.exec(source) ?? [];
      const resolved = file && (await this.resolve(file, importer));
      // The path is relative because the id appears in a comment in the published code. The suffix
      // keeps the bundlers' own CSS handling away from the module.
      return resolved ? `\0${relative(".", resolved.id)}.${query}.js` : null;
    },
    async load(id) {
      if (id === `\0${ruleDocs}`) return `export default ${JSON.stringify(readExplanations())};`;
      const [, path = "", query = ""] = /^\0(.+)\.(minified|raw)\.js$/.exec(id) ?? [];
      const read = readers[query];
      return read ? `export default ${JSON.stringify(await read(path))};` : null;
    },
  };
}
