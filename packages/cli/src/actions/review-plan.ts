import { statSync } from "node:fs";
import { maxPlanBytes } from "@plandiff/plan";
import { type PlanSource, type Review, reviewPlan } from "@plandiff/review";
import { UsageError } from "../exit.ts";
import { displayPath, standardStream } from "../files/display-path.ts";
import { saveFixed } from "../files/fix-file.ts";
import { readText } from "../files/read-text.ts";

/** Gives the function that starts the review of a plan against the code in `repo`. */
export function planOpener(
  plan: string,
  options: Pick<PlanSource, "repo" | "pollMs">,
): (signal: AbortSignal) => Promise<Review> {
  return (signal) => reviewPlan(planSource(plan, options), signal);
}

/** How a review reads and writes a plan's file. */
export function planSource(
  plan: string,
  { repo, pollMs }: Pick<PlanSource, "repo" | "pollMs">,
): PlanSource {
  const name = displayPath(plan);
  return {
    path: plan,
    name,
    async read() {
      if (isStream(plan)) {
        throw new UsageError(`cannot follow ${name}: it can be read only once. Give a file.`);
      }
      const input = await readText(plan, maxPlanBytes);
      return input === "too-large" ? undefined : input.text;
    },
    async replace(from, to) {
      const input = await readText(plan, maxPlanBytes);
      if (input === "too-large" || input.text !== from) {
        throw new UsageError(`cannot write ${name}: it has just changed. Try again.`);
      }
      await saveFixed(plan, input, to);
    },
    repo,
    pollMs,
  };
}

/** Whether a path is standard input, a pipe or a device, which can be read only once. */
export function isStream(path: string): boolean {
  if (path === standardStream) return true;
  try {
    const stats = statSync(path);
    return !stats.isFile() && !stats.isDirectory();
  } catch {
    // Reading it will say what is wrong.
    return false;
  }
}
