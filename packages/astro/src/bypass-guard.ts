import type { AstroUserConfig } from "astro";

type VitePlugin = NonNullable<NonNullable<AstroUserConfig["vite"]>["plugins"]>[number];

// What MDX compiles an unimported component to. Our plugin imports blocks and unwraps annotations.
const unimported = /_missingMdxReference\(["'](CodeDiff|CodeSnippet|FileChanges|Annotation)["']/;

/** Explains a page that our plugin never saw, before MDX blames a missing import. */
export function bypassGuard(): VitePlugin {
  return {
    name: "plandiff:bypass-guard",
    transform(code, id) {
      const name = id.endsWith(".mdx") ? unimported.exec(code)?.[1] : undefined;
      if (name === undefined) return;
      throw new Error(
        `${id} uses <${name}>, but plandiff's plugin did not run on it. ` +
          "`mdx({ processor })`, `mdx({ remarkPlugins })` and `mdx({ extendMarkdownConfig: false })` " +
          "each replace the plugins of your `markdown` config, and plandiff's with them. " +
          "Remove that option from `mdx()`, and set your processor or plugins under `markdown` in the Astro config.",
      );
    },
  };
}
