import type { HookParameters } from "astro";
import type { PluginFactoryContext } from "satteri";
import { oldSatteriPlugin } from "./old-satteri.ts";
import type { PluginSettings } from "./plugin-settings.ts";

/** `markdown.processor`, which later versions of Astro have. */
interface Processor {
  name: string;
  options: { mdastPlugins: unknown[]; remarkPlugins: unknown[] };
}

/**
 * Adds the plugin that suits the project's Markdown processor. It goes first, so that it sees the
 * tree as the author wrote it and no other plugin takes our fence for its own.
 */
export async function registerPlugin(
  { config }: HookParameters<"astro:config:setup">,
  settings: PluginSettings,
): Promise<void> {
  const { processor } = config.markdown as { processor?: Processor };
  if (processor?.name === "satteri") {
    const { satteriPlugin } = await import("./satteri-plugin.ts");
    const plugin = satteriPlugin(settings);
    processor.options.mdastPlugins.unshift((document?: PluginFactoryContext) =>
      document ? plugin(document) : oldSatteriPlugin,
    );
  } else if (processor === undefined || processor.name === "unified") {
    const { remarkPlugin } = await import("./remark-plugin.ts");
    const owner = processor?.options ?? config.markdown;
    owner.remarkPlugins = [remarkPlugin(settings), ...owner.remarkPlugins];
  } else {
    throw new Error(
      `plandiff works with Astro's \`satteri()\` and \`unified()\` Markdown processors, and \`markdown.processor\` is "${processor.name}". Set it to one of those, or leave it out.`,
    );
  }
}
