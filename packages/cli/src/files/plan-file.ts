import {
  isMarkdownPlan,
  maxPlanBytes,
  type Plan,
  planTooLarge,
  type ReadOptions,
  readPlan,
  unreadablePlan,
} from "@plandiff/plan";
import { standardStream } from "./display-path.ts";
import { saveFixed } from "./fix-file.ts";
import { readText } from "./read-text.ts";

/** A plan that was read from a file or from standard input. */
export interface OpenedPlan {
  path: string;
  plan: Plan;
  /** Writes the repaired text back, in the file's own encoding. */
  save(text: string): Promise<void>;
}

/** Reads a plan from a file, or from standard input for `-`. Throws if it is not text. */
export async function openPlan(path: string, options: ReadOptions = {}): Promise<OpenedPlan> {
  const input = await readText(path, maxPlanBytes);
  if (input === "too-large") {
    return { path, plan: unreadablePlan("", [planTooLarge()]), save: async () => {} };
  }
  // Standard input has no name to tell its format by, and MDX would leave a Markdown plan's diffs out.
  const isMarkdown = path === standardStream && (await isMarkdownPlan(input.text));
  const plan = await readPlan(input.text, { ...options, path: isMarkdown ? "stdin.md" : path });
  return { path, plan, save: (text) => saveFixed(path, input, text) };
}
