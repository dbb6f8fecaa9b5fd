import { verifyDraft } from "@plandiff/api";
import { capture } from "@plandiff/capture";
import { revealHidden, type Snapshot } from "@plandiff/core";
import {
  draftWarnings,
  isMarkdownPath,
  type Plan,
  type PlanFormat,
  readPlan,
  writePlan,
} from "@plandiff/plan";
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
  update?: string;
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

  const { snapshot } = result;
  const format = isMarkdownPath(file ?? "") ? "markdown" : "mdx";
  // Check the size first, so that no agent is paid for notes on a plan that is too large.
  let plan = await readDraft(writePlan(snapshot, undefined, format), format);
  let hasFailed = false;
  if (plan && (setup.agent || setup.summaries !== undefined)) {
    const { draftNotes } = await import("./draft-notes.ts");
    const { notes, errors } = await draftNotes(snapshot, setup);
    hasFailed = errors.length > 0;
    plan = await readDraft(writePlan(snapshot, notes, format), format);
  }
  if (!plan) return exitCodes.problems;
  for (const warning of draftWarnings(snapshot)) printWarning(warning);
  await warnOfVerify(plan, snapshot);
  const text = plan.source;
  if (file === undefined) {
    process.stdout.write(process.stdout.isTTY ? revealHidden(text) : text);
  } else {
    await writeOutput(file, text, keep);
    process.stdout.write(`${printable(`Wrote ${displayPath(file)}: ${snapshot.summary.text}`)}\n`);
  }
  return hasFailed ? exitCodes.problems : exitCodes.fine;
}

async function readDraft(text: string, format: PlanFormat): Promise<Plan | undefined> {
  const plan = await readPlan(text, { format });
  const error = plan.problems.find(({ severity }) => severity === "error");
  if (!error) return plan;
  printError(`this change does not fit in a plan: ${error.message}. Draft a part of it.`);
  return undefined;
}

/** Says why `verify` will not pass the draft, once for each rule. */
export async function warnOfVerify(plan: Plan, snapshot: Snapshot): Promise<void> {
  const problems = await verifyDraft(plan, snapshot);
  for (const rule of new Set(problems.map((problem) => problem.rule))) {
    const [first, ...others] = problems.filter((problem) => problem.rule === rule);
    const more = others.length > 0 ? ` (and ${others.length} more like it)` : "";
    printWarning(
      `\`verify --expect applied\` will report ${rule} at line ${first?.place.start.line}: ${first?.message}${more}.`,
    );
  }
}
