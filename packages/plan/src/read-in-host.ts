import type { Root } from "mdast";
import type { Plan } from "./model.ts";
import { parseWithRemark } from "./parse/remark.ts";
import { scanText } from "./parse/scan-text.ts";
import { validate } from "./validate/validate.ts";

/**
 * Reads a plan synchronously, for a plugin in an MDX host. It uses the host's syntax tree if there
 * is one, unless a broken fence has made that tree wrong.
 */
export function readPlanInHost(text: string, tree?: Root): Plan {
  const scan = scanText(text);
  const canUseHostTree = tree && !scan.overLimit && scan.brokenFences.length === 0;
  return validate(
    scan.source,
    canUseHostTree ? { tree, brokenFences: [] } : parseWithRemark(scan),
    {},
  );
}
