import { realpathSync } from "node:fs";
import { join, relative, sep } from "node:path";
import { findGitRoot } from "@plandiff/capture";
import { plural, quote, revealHidden } from "@plandiff/core";
import { maxPlanBytes, planTooLarge } from "@plandiff/plan";
import { type BlockResult, planPatch } from "@plandiff/verify";
import { exitCodes } from "../exit.ts";
import { displayPath } from "../files/display-path.ts";
import { readText } from "../files/read-text.ts";
import { reporters } from "../reporters/formats.ts";
import { paintFor, printable, printError } from "../terminal.ts";
import { withCode } from "./verify-code.ts";

/** The options of `plandiff patch`. */
export interface PatchOptions {
  repo?: string;
}

/** Prints a plan's pending diffs as one patch, and gives the exit code. */
export function patch(plan: string, { repo }: PatchOptions): Promise<number> {
  return withCode({ repo }, async ({ folder, read }) => {
    const file = displayPath(plan);
    const real = realpathSync(folder);
    const top = findGitRoot(real) ?? real;
    const prefix = top === real ? "" : `${relative(top, real).replaceAll(sep, "/")}/`;
    const input = await readText(plan, maxPlanBytes);
    const source = input === "too-large" ? "" : input.text;
    const { patch, problems, results }: Awaited<ReturnType<typeof planPatch>> =
      input === "too-large"
        ? { problems: [planTooLarge()], results: [] }
        : await planPatch(source, read, prefix);

    if (problems.length > 0) {
      const reporter = await reporters.pretty();
      const report = { files: [{ file, source, problems }], failures: [] };
      process.stderr.write(reporter(report, paintFor(process.stderr)));
    }
    if (!patch) return exitCodes.problems;
    const diffs = results.filter(({ block }) => block.type === "diff");
    if (diffs.length === 0) {
      printError(`there is no patch to print: ${file} has no <CodeDiff>`);
      return exitCodes.problems;
    }

    process.stdout.write(process.stdout.isTTY ? revealHidden(patch.toString()) : patch);
    for (const note of [appliedNote(diffs, patch), placeNote(top, real, diffs)]) {
      if (note) process.stderr.write(`${printable(note)}\n`);
    }
    return exitCodes.fine;
  });
}

function appliedNote(diffs: readonly BlockResult[], patch: Buffer): string | undefined {
  const applied = diffs.filter(({ state }) => state === "applied");
  const empty = patch.length === 0 ? "The patch is empty." : undefined;
  if (applied.length === 0) return empty;
  const names = [...new Set(applied.map(({ block }) => block.file))].join(", ");
  const count = `${plural(applied.length, "diff")} that ${applied.length === 1 ? "is" : "are"}`;
  return `Left out ${count} already applied: ${names}.${empty ? ` ${empty}` : ""}`;
}

/** `git apply` takes paths from the top of a repository, and silently skips those not below it. */
function placeNote(top: string, folder: string, diffs: readonly BlockResult[]): string | undefined {
  const outside = diffs
    .flatMap(({ state, paths }) => (state === "applied" ? [] : Object.values(paths)))
    .find((path) => relative(".", join(folder, path)).startsWith(`..${sep}`));
  if (outside === undefined || findGitRoot(".") !== top) return undefined;
  return `Run \`git apply\` in ${top}: from here it would skip ${quote(outside)}.`;
}
