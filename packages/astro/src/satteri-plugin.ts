import { fileURLToPath } from "node:url";
import { hasErrors, type Problem } from "@plandiff/diff";
import { mentionsComponents, ProblemsError, readPlan, validateTree } from "@plandiff/plan";
import { blockElement } from "@plandiff/remark";
import type { Root } from "mdast";
import {
  type MdastContent,
  type MdastPluginDefinition,
  type MdastTarget,
  mdxToMdast,
  type PluginFactoryContext,
} from "satteri";
import { componentImports } from "./component-imports.ts";
import { logWarnings, type PluginSettings } from "./plugin-settings.ts";

/** The plugin for Astro's Sätteri processor. It checks and rewrites as the remark plugin does. */
export function satteriPlugin(
  settings: PluginSettings,
): (document: PluginFactoryContext) => MdastPluginDefinition | null {
  return ({ source, sourceFormat, fileURL, features }) => {
    if (sourceFormat !== "mdx" || !mentionsComponents(source)) return null;
    const path = fileURL && fileURLToPath(fileURL);
    // Sätteri discards what a plugin reports, even an error, so only throwing fails a build.
    const failOnErrors = (problems: readonly Problem[]): void => {
      if (hasErrors(problems)) throw new ProblemsError(problems, path);
    };

    // A broken fence makes the parser throw about something else, before any visitor runs.
    try {
      mdxToMdast(source, { features, position: false });
    } catch {
      failOnErrors(readPlan(source).problems);
    }

    return {
      name: "plandiff",
      options: { position: true },
      before(root, context) {
        const { tree, plan, problems } = validateTree(root as Root, source);
        failOnErrors(problems);
        logWarnings(settings, problems, path);
        for (const block of plan.blocks) {
          const element = blockElement(block, plan.revision);
          context.replaceNode(block.node as MdastTarget, element as MdastContent);
        }
        for (const { type, value } of componentImports(tree, plan, settings.modules)) {
          context.appendChild(root, { type, value });
        }
      },
    };
  };
}
