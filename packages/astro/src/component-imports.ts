import type { Plan } from "@plandiff/plan";
import type { MdxjsEsm } from "mdast-util-mdx";
import type { PluginSettings } from "./plugin-settings.ts";

/** The imports that a page needs for its blocks. One that it brings itself takes our place. */
export function componentImports(plan: Plan, modules: PluginSettings["modules"]): MdxjsEsm[] {
  const esm = plan.tree.children.flatMap((node) => (node.type === "mdxjsEsm" ? node.value : []));
  return Object.entries(modules)
    .filter(([name]) => [...plan.blocks, ...plan.lists].some(({ node }) => node.name === name))
    .filter(([name]) => !esm.some((code) => declares(code, name)))
    .map(([name, module]) => defaultImport(name, module));
}

// Sätteri gives only the text of an import or export, with no syntax tree.
function declares(code: string, name: string): boolean {
  const imported = `import\\s[^"']*?\\b${name}\\b(?!\\s+as\\b)[^"']*?\\bfrom\\b`;
  const exported = `export\\s+(?:const|let|var|class|(?:async\\s+)?function)\\s+${name}\\b`;
  return new RegExp(`(?:^|;)\\s*(?:${imported}|${exported})`, "m").test(code);
}

// Sätteri compiles the text, and MDX the syntax tree.
function defaultImport(name: string, module: string): MdxjsEsm {
  const declaration = {
    type: "ImportDeclaration" as const,
    specifiers: [
      { type: "ImportDefaultSpecifier" as const, local: { type: "Identifier" as const, name } },
    ],
    source: { type: "Literal" as const, value: module },
    attributes: [],
  };
  return {
    type: "mdxjsEsm",
    value: `import ${name} from ${JSON.stringify(module)};`,
    data: { estree: { type: "Program", sourceType: "module", body: [declaration] } },
  };
}
