import { isMarkdownPath } from "./format.ts";
import type { Plan } from "./model.ts";
import { parseWithSatteri } from "./parse/satteri.ts";
import { scanText } from "./source/scan-text.ts";
import { type ReadOptions, validate } from "./validate/validate.ts";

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
  const parsed =
    (options.standalone ? undefined : parseWithSatteri(scan)) ??
    (await import("./parse/remark.ts")).parseWithRemark(scan);
  return validate(scan.source, parsed, options);
}

/** Reads the edited text of a plan, in the format that the plan was read in. */
export function rereadPlan(plan: Plan, text: string, options: ReadOptions = {}): Promise<Plan> {
  return readPlan(text, { ...options, format: plan.format });
}
