import { capture } from "@plandiff/capture";
import { quote, revealHidden, type Snapshot } from "@plandiff/diff";
import { readPlanLazily, writePlan } from "@plandiff/plan";
import { exitCodes } from "../exit.ts";
import { displayPath, standardStream } from "../files/display-path.ts";
import { checkOutput, writeOutput } from "../files/write-output.ts";
import { interruptibly } from "../interrupt.ts";
import { printDiagnostics } from "../targets/diagnostics.ts";
import type { TargetOptions } from "../targets/options.ts";
import { redirectedFiles } from "../targets/own-output.ts";
import { readTarget } from "../targets/read-target.ts";
import { printable, printError, printWarning } from "../terminal.ts";

/** The options of `plandiff draft`. */
export interface DraftOptions extends TargetOptions {
  output?: string;
  force?: true;
}

/** Writes a target's change as a plan, and gives the exit code. */
export async function draft(options: DraftOptions): Promise<number> {
  const file = options.output === standardStream ? undefined : options.output;
  const keep = { existing: !options.force };
  if (file !== undefined) await checkOutput(file, keep);
  const target = await readTarget(options);
  const omit = [...redirectedFiles(), ...(file === undefined ? [] : [file])];
  const result = await interruptibly((signal) => capture(target, { omit, signal }));
  printDiagnostics(result.diagnostics);
  if (result.status === "failed") return exitCodes.problems;

  const plan = writePlan(result.snapshot);
  const error = (await readPlanLazily(plan)).problems.find(({ severity }) => severity === "error");
  if (error) {
    printError(`this change does not fit in a plan: ${error.message}. Draft a part of it.`);
    return exitCodes.problems;
  }
  warnOfCrs(result.snapshot);
  if (file === undefined) {
    process.stdout.write(process.stdout.isTTY ? revealHidden(plan) : plan);
  } else {
    await writeOutput(file, plan, keep);
    process.stdout.write(
      `${printable(`Wrote ${displayPath(file)}: ${result.snapshot.summary.text}`)}\n`,
    );
  }
  return exitCodes.fine;
}

function warnOfCrs({ files }: Snapshot): void {
  const file = files.find(({ patch }) => patch.includes("\r"));
  if (!file) return;
  printWarning(
    `the diff of ${quote(file.path)} has CRs, which Prettier removes whatever a plan says. List the plan in .prettierignore.`,
  );
}
