import { capture } from "@plandiff/capture";
import { revealHidden } from "@plandiff/core";
import { draftWarnings, readPlan, writePlan } from "@plandiff/plan";
import type { AgentOptions } from "../agent/options.ts";
import { readAgent } from "../agent/read-agent.ts";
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
export interface DraftOptions extends TargetOptions, AgentOptions {
  output?: string;
  force?: true;
}

/** Writes a target's change as a plan, and gives the exit code. */
export async function draft(options: DraftOptions): Promise<number> {
  const file = options.output === standardStream ? undefined : options.output;
  const keep = { existing: !options.force };
  if (file !== undefined) await checkOutput(file, keep);
  const target = await readTarget(options);
  const setup = await readAgent(options, target, file);
  const omit = [...redirectedFiles(), ...setup.outputs, ...(file === undefined ? [] : [file])];
  const result = await interruptibly((signal) => capture(target, { omit, signal }));
  printDiagnostics(result.diagnostics);
  if (result.status === "failed") return exitCodes.problems;

  let plan = writePlan(result.snapshot);
  // Check the size first, so that no agent is paid for notes on a plan that is too large.
  if (!(await fits(plan))) return exitCodes.problems;
  let hasFailed = false;
  if (setup.agent || setup.summaries !== undefined) {
    const { draftNotes } = await import("./draft-notes.ts");
    const { notes, errors } = await draftNotes(result.snapshot, setup);
    hasFailed = errors.length > 0;
    plan = writePlan(result.snapshot, notes);
    if (!(await fits(plan))) return exitCodes.problems;
  }
  for (const warning of draftWarnings(result.snapshot)) printWarning(warning);
  if (file === undefined) {
    process.stdout.write(process.stdout.isTTY ? revealHidden(plan) : plan);
  } else {
    await writeOutput(file, plan, keep);
    process.stdout.write(
      `${printable(`Wrote ${displayPath(file)}: ${result.snapshot.summary.text}`)}\n`,
    );
  }
  return hasFailed ? exitCodes.problems : exitCodes.fine;
}

async function fits(plan: string): Promise<boolean> {
  const error = (await readPlan(plan)).problems.find(({ severity }) => severity === "error");
  if (error)
    printError(`this change does not fit in a plan: ${error.message}. Draft a part of it.`);
  return !error;
}
