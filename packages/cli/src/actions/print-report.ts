import { hasErrors, type Problem } from "@plandiff/core";
import { exitCodes, UsageError } from "../exit.ts";
import { displayPath } from "../files/display-path.ts";
import { reporters } from "../reporters/formats.ts";
import { allProblems, type Report } from "../reporters/report.ts";
import { paintFor, printError } from "../terminal.ts";

/** The flags of the commands that print a report. */
export interface ReportOptions {
  format: keyof typeof reporters;
  strict?: true;
}

/** Prints a report, and gives the exit code that goes with it. */
export async function printReport(
  report: Report,
  { format, strict }: ReportOptions,
  stream: NodeJS.WriteStream = process.stdout,
): Promise<number> {
  const reporter = await reporters[format]();
  stream.write(reporter(report, paintFor(stream)));
  for (const failure of report.failures) printError(failure);
  if (report.failures.length > 0) return exitCodes.usage;
  const problems = allProblems(report).map(({ problem }) => problem);
  return (strict ? problems.length > 0 : hasErrors(problems)) ? exitCodes.problems : exitCodes.fine;
}

/** Prints a plan's problems on standard error, for a command whose output is something else. */
export async function printProblems(
  path: string,
  source: string,
  problems: Problem[],
): Promise<void> {
  if (problems.length === 0) return;
  const files = [{ file: displayPath(path), source, problems }];
  await printReport({ files, failures: [] }, { format: "pretty" }, process.stderr);
}

/** Runs a task on each item in turn. One that fails is recorded in `failures`, and the rest go on. */
export async function tryEach<Item, Result>(
  items: readonly Item[],
  failures: string[],
  task: (item: Item, index: number) => Promise<Result>,
): Promise<Result[]> {
  const results: Result[] = [];
  for (const [index, item] of items.entries()) {
    try {
      results.push(await task(item, index));
    } catch (error) {
      if (!(error instanceof UsageError)) throw error;
      failures.push(error.message);
    }
  }
  return results;
}
