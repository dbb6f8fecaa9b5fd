import { fileURLToPath } from "node:url";
import { hasErrors, type Problem } from "@plandiff/core";
import {
  mentionsComponents,
  ProblemsError,
  readPlanInHost,
  scanText,
  toAscii,
} from "@plandiff/plan";
import { blockElements } from "@plandiff/remark";
import type { Nodes, Root } from "mdast";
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
    if (scanText(source).overLimit || !isWellFormed(source, features)) {
      failOnErrors(readPlanInHost(source).problems);
    }

    return {
      name: "plandiff",
      options: { position: true },
      before(root, context) {
        const plan = readPlanInHost(source, root as Root);
        failOnErrors(plan.problems);
        logWarnings(settings, plan.problems, path);
        for (const [node, element] of blockElements(plan)) {
          context.replaceNode(node as MdastTarget, element as MdastContent);
        }
        for (const { type, value } of componentImports(plan, settings.modules)) {
          context.appendChild(root, { type, value });
        }
      },
    };
  };
}

function isWellFormed(source: string, features: PluginFactoryContext["features"]): boolean {
  const endOf = (node: Nodes): number => node.position?.end.offset ?? 0;
  // Sätteri accepts a closing tag inside a list or a quote that the element holds.
  const nests = (node: Nodes): boolean =>
    !("children" in node) ||
    node.children.every(
      (child) => (node.type !== "mdxJsxFlowElement" || endOf(child) < endOf(node)) && nests(child),
    );
  try {
    return nests(mdxToMdast(toAscii(source), { features, position: true }) as Root);
  } catch {
    return false;
  }
}
