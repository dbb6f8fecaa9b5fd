import { type RebaseOptions, rebaseOntoWorktree } from "@plandiff/api";
import { hasErrors } from "@plandiff/core";
import { exitCodes } from "../exit.ts";
import { displayPath, standardStream } from "../files/display-path.ts";
import { reportStream } from "../files/fix-file.ts";
import { openPlan } from "../files/plan-file.ts";
import { interruptibly } from "../interrupt.ts";
import { describeChanges } from "../reporters/block-changes.ts";
import { printable, printError } from "../terminal.ts";
import { printProblems } from "./print-report.ts";

/** Rewrites a plan so that it fits the working tree, and gives the exit code. */
export async function rebase(path: string, options: RebaseOptions): Promise<number> {
  const { plan, save } = await openPlan(path);
  const name = displayPath(path);
  // Ctrl-C waits for the merge, so that no temporary folder is left behind.
  const result = await interruptibly(() =>
    rebaseOntoWorktree({ path: path === standardStream ? undefined : path, plan }, options),
  );
  if (result.type === "no-origin") {
    printError(
      `cannot rebase ${name}: it fits no commit. Name the one that it was written for with --from.`,
    );
    return exitCodes.problems;
  }
  const from = result.from ? ` from ${result.from.slice(0, 7)}` : "";
  if (result.type === "conflict") {
    await printProblems(path, plan.source, result.problems);
    printError(`cannot rebase ${name}${from}. It is unchanged.`);
    return exitCodes.problems;
  }

  await save(result.plan.source);
  const { results, problems } = result.outcome;
  const made = results.filter(({ block, state }) => block.type === "diff" && state === "applied");
  const lines = [
    result.changes.length > 0 ? `Rebased ${name}${from}.` : `${name} is up to date.`,
    ...describeChanges(result.changes, "the code has no place for it any more"),
    ...result.carried.map(
      ({ file, line }) =>
        `  ${file}: the diff at line ${line} was carried past a change right beside it, so read it again`,
    ),
    ...made.map(({ block }) => `  ${block.file}: already in the code`),
  ];
  reportStream([path], true).write(`${lines.map(printable).join("\n")}\n`);
  await printProblems(path, result.plan.source, problems);
  return hasErrors(problems) ? exitCodes.problems : exitCodes.fine;
}
