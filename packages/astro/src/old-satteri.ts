import { fileURLToPath } from "node:url";
import type { MdastPluginDefinition } from "satteri";

function refuse({ name }: { name?: string | null }, { fileURL }: { fileURL?: URL }): void {
  if (name !== "CodeDiff" && name !== "CodeSnippet" && name !== "FileChanges") return;
  throw new Error(
    `${fileURL ? fileURLToPath(fileURL) : "A page"} uses <${name}>, but this project's Sätteri is too old for plandiff. ` +
      "Update to Astro 7.2.4 or later, or set `markdown: { processor: unified() }` in your Astro " +
      "config, with `unified` from @astrojs/markdown-remark.",
  );
}

/**
 * Stands in for our plugin before Sätteri 0.10, which cannot show a plugin a whole document. It
 * explains that on a page with a block, and leaves every other page alone.
 */
export const oldSatteriPlugin: MdastPluginDefinition = {
  name: "plandiff",
  mdxJsxFlowElement: refuse,
  mdxJsxTextElement: refuse,
};
