import type { Problem } from "@plandiff/core";
import type { Root } from "mdast";
import { checkPlan, type PlanOptions, type PlanResult } from "./check-plan.ts";
import { parseWithRemark } from "./parse/remark.ts";
import { parseWithSatteri } from "./parse/satteri.ts";

/** Whether a document may hold one of our components. A host leaves any other alone. */
export function mentionsComponents(source: string): boolean {
  return /<Code(?:Diff|Snippet)\b/i.test(source) || /<Annotation\b/.test(source);
}

/** Parses a plan and checks it. It never throws. */
export function readPlan(source: string, options: PlanOptions = {}): PlanResult {
  return checkPlan(
    source,
    (text) => parseWithSatteri(text, options.standalone) ?? parseWithRemark(text),
    options,
  );
}

/** Checks the tree that a host's parser made of `source`. It changes nothing and never throws. */
export function validateTree(tree: Root, source: string): PlanResult {
  // Past a broken fence the host's tree is wrong, so the repaired text is parsed again.
  return checkPlan(source, (text, repaired) => (repaired ? parseWithRemark(text) : tree), {});
}

/** Explains why a host's parser threw on `source`. */
export function explainParseError(source: string, error: unknown): Problem[] {
  const parse = (text: string, repaired: boolean): Root => {
    if (repaired) return parseWithRemark(text);
    throw error;
  };
  return checkPlan(source, parse, {}).problems;
}
