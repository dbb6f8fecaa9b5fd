import { join, relative, sep } from "node:path";
import { patchPlan } from "@plandiff/api";
import { plural, quote, revealHidden } from "@plandiff/core";
import { findGitRoot } from "@plandiff/system";
import type { BlockResult } from "@plandiff/verify";
import { exitCodes } from "../exit.ts";
import { displayPath } from "../files/display-path.ts";
import { openPlan } from "../files/plan-file.ts";
import { printable, printError } from "../terminal.ts";
import { printProblems } from "./print-report.ts";

/** The options of `plandiff patch`. */
export interface PatchOptions {
  repo?: string;
}

/** Prints a plan's pending diffs as one patch, and gives the exit code. */
export async function patch(path: string, options: PatchOptions): Promise<number> {
  const { plan } = await openPlan(path);
  const { patch, problems, results, folder, top } = await patchPlan(plan, options);
  await printProblems(path, plan.source, problems);
  if (!patch) return exitCodes.problems;
  const diffs = results.filter(({ block }) => block.type === "diff");
  if (diffs.length === 0) {
    const block = plan.format === "markdown" ? "diff fence" : "<CodeDiff>";
    printError(`there is no patch to print: ${displayPath(path)} has no ${block}`);
    return exitCodes.problems;
  }

  process.stdout.write(process.stdout.isTTY ? revealHidden(patch.toString()) : patch);
  for (const advice of [describeApplied(diffs, patch), whereToApply(top, folder, diffs)]) {
    if (advice) process.stderr.write(`${printable(advice)}\n`);
  }
  return exitCodes.fine;
}

function describeApplied(diffs: readonly BlockResult[], patch: Buffer): string | undefined {
  const applied = diffs.filter(({ state }) => state === "applied");
  const empty = patch.length === 0 ? "The patch is empty." : undefined;
  if (applied.length === 0) return empty;
  const names = [...new Set(applied.map(({ block }) => block.file))].join(", ");
  const count = `${plural(applied.length, "diff")} that ${applied.length === 1 ? "is" : "are"}`;
  return `Left out ${count} already applied: ${names}.${empty ? ` ${empty}` : ""}`;
}

/** `git apply` takes paths from the top of a repository, and silently skips those not below it. */
function whereToApply(
  top: string,
  folder: string,
  diffs: readonly BlockResult[],
): string | undefined {
  const outside = diffs
    .flatMap(({ state, paths }) => (state === "applied" ? [] : Object.values(paths)))
    .find((path) => relative(".", join(folder, path)).startsWith(`..${sep}`));
  if (outside === undefined || findGitRoot(".") !== top) return undefined;
  return `Run \`git apply\` in ${top}: from here it would skip ${quote(outside)}.`;
}
