import { findForkPoint, updateFromSnapshot } from "@plandiff/api";
import { capture } from "@plandiff/capture";
import { reviewFileOf } from "@plandiff/core";
import { draftWarnings } from "@plandiff/plan";
import { givenAgentFlags } from "../agent/options.ts";
import { exitCodes, UsageError } from "../exit.ts";
import { displayPath, standardStream } from "../files/display-path.ts";
import { reportStream } from "../files/fix-file.ts";
import { openPlan } from "../files/plan-file.ts";
import { interruptibly } from "../interrupt.ts";
import { describeChanges } from "../reporters/block-changes.ts";
import { printDiagnostics } from "../targets/diagnostics.ts";
import { redirectedFiles } from "../targets/own-output.ts";
import { readTarget } from "../targets/read-target.ts";
import { printable, printError, printWarning } from "../terminal.ts";
import { type DraftOptions, warnOfVerify } from "./draft.ts";
import { printProblems } from "./print-report.ts";

/** Rewrites a plan's diffs from a target's change, and gives the exit code. */
export async function updateDraft(path: string, options: DraftOptions): Promise<number> {
  const [stray] = [
    ...givenAgentFlags(options),
    ...(["output", "force", "patch", "branch", "pr"] as const).flatMap((name) =>
      options[name] === undefined ? [] : `--${name}`,
    ),
  ];
  if (stray) throw new UsageError(`${stray} does not go with --update`);
  const { plan, save } = await openPlan(path);
  const { repo, base, head } = options;
  // What the base has gained since the work left it is no part of the work.
  const forkPoint = base === undefined ? undefined : await findForkPoint({ repo, base, head });
  const target = await readTarget({ ...options, base: forkPoint ?? base });
  const omit = [
    ...redirectedFiles(),
    ...(path === standardStream ? [] : [path, reviewFileOf(path)]),
  ];
  const captured = await interruptibly((signal) => capture(target, { omit, signal }));
  printDiagnostics(captured.diagnostics);
  if (captured.status === "failed") return exitCodes.problems;

  const name = displayPath(path);
  const result = await updateFromSnapshot(plan, captured.snapshot);
  if (result.type === "refused") {
    await printProblems(path, plan.source, result.problems);
    printError(`cannot update ${name}: ${result.reason}.`);
    return exitCodes.problems;
  }

  await save(result.plan.source);
  const lines = [
    result.plan.source === plan.source ? `${name} is up to date.` : `Updated ${name}.`,
    ...(forkPoint
      ? [
          `  ${base} has moved on, so the work was compared with their merge base, ${forkPoint.slice(0, 7)}`,
        ]
      : []),
    ...describeChanges(result.changes, "that change was not made"),
    ...result.relettered.map(
      ({ entry, letter }) =>
        `  ${entry.path}: the ${entry.letter} at line ${entry.line} ${letter ? `is now ${letter}` : "was dropped, since that change was not made"}`,
    ),
    ...result.appended.map((file) => `  ${file}: a diff was added at the end`),
    ...result.withheld.map((file) => `  ${file}: left out, since it may hold secrets`),
  ];
  reportStream([path], true).write(`${lines.map(printable).join("\n")}\n`);
  for (const { file, line } of result.unmatched) {
    printWarning(
      `the diff at line ${line} was left alone: it does not fit the base, and the change does not touch ${file}.`,
    );
  }
  const files = captured.snapshot.files.filter(({ path }) => !result.withheld.includes(path));
  for (const warning of draftWarnings({ ...captured.snapshot, files })) printWarning(warning);
  await warnOfVerify(result.plan, captured.snapshot);
  return exitCodes.fine;
}
