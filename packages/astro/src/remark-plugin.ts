import { createRemarkPlugin } from "@plandiff/remark";
import type { Root } from "mdast";
import type { Plugin } from "unified";
import { componentImports } from "./component-imports.ts";
import { logWarnings, type PluginSettings } from "./plugin-settings.ts";

/** The plugin for Astro's unified processor. */
export function remarkPlugin(settings: PluginSettings): Plugin<[], Root> {
  return createRemarkPlugin((plan, file) => {
    logWarnings(settings, plan.problems, file.path);
    plan.tree.children.push(...componentImports(plan, settings.modules));
  });
}
