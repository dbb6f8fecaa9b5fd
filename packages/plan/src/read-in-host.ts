import type { Root } from "mdast";
import type { Plan } from "./model.ts";
import { parseWithRemark } from "./parse/remark.ts";
import { scanText } from "./source/scan-text.ts";
import { validate } from "./validate/validate.ts";

/** Whether a document may hold one of our components. A host leaves any other document alone. */
export function mentionsComponents(text: string): boolean {
  return /<Code(?:Diff|Snippet)\b/i.test(text) || /<Annotation\b/.test(text);
}

/**
 * Reads a plan for an MDX host, which cannot wait for a promise and has usually parsed the text.
 * After a broken fence the host's tree is wrong, so the text is then parsed again.
 */
export function readPlanInHost(text: string, tree?: Root): Plan {
  const scan = scanText(text);
  const isSound = tree && !scan.overLimit && scan.brokenFences.length === 0;
  return validate(scan.source, isSound ? { tree, brokenFences: [] } : parseWithRemark(scan), {});
}
