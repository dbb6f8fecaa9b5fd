import { isMarkdownPath, mentionsComponents } from "./format.ts";
import type { Plan } from "./model.ts";
import { withoutDocsSyntax } from "./parse/docs-syntax.ts";
import { parseWithSatteri } from "./parse/satteri.ts";
import { type Scan, scanText } from "./parse/scan-text.ts";
import { type Parsed, type ReadOptions, unreadablePlan, validate } from "./validate/validate.ts";

/**
 * Reads a plan: scans the raw text, parses it, and checks the tree. Bad input never makes it throw.
 *
 * Sätteri is much faster than remark, but only agrees with it on blocks and problems. So remark
 * parses every standalone page, and any text that Sätteri rejects or may read differently.
 */
export async function readPlan(text: string, options: ReadOptions = {}): Promise<Plan> {
  const plan = await readText(text, options);
  if (!options.standalone) return plan;
  const { addPictures } = await import("./pictures/add-pictures.ts");
  return addPictures(plan, options.path);
}

async function readText(text: string, options: ReadOptions): Promise<Plan> {
  const { format, path = "" } = options;
  if (format ? format === "markdown" : isMarkdownPath(path)) {
    const { readMarkdown, usesComponents } = await import("./markdown/read-markdown.ts");
    if (format || !usesComponents(text)) return readMarkdown(text, options);
  }
  const scan = scanText(text, options);
  const parsed = await parse(scan, options);
  if ("tree" in parsed || options.standalone || scan.overLimit)
    return validate(scan.source, parsed, options);

  // The page may be for a docs host, which has syntax of its own and judges its other pages itself.
  const plain = withoutDocsSyntax(scan.source);
  const again = plain === scan.source ? parsed : await parse(scanText(plain), options);
  const isOurs =
    "tree" in again ||
    mentionsComponents(scan.source) ||
    again.problems.some(({ rule }) => rule === "limit");
  return isOurs ? validate(scan.source, again, options) : unreadablePlan(scan.source, []);
}

async function parse(scan: Scan, { standalone }: ReadOptions): Promise<Parsed> {
  return (
    (standalone ? undefined : parseWithSatteri(scan)) ??
    (await import("./parse/remark.ts")).parseWithRemark(scan)
  );
}

/** Reads the edited text of a plan, in the format that the plan was read in. */
export function rereadPlan(plan: Plan, text: string, options: ReadOptions = {}): Promise<Plan> {
  return readPlan(text, { ...options, format: plan.format });
}
