import { hasErrors, type Problem } from "@plandiff/core";
import { maxPlanBytes, planTooLarge, readPlanLazily } from "@plandiff/plan";
import { exitCodes, UsageError } from "../exit.ts";
import { displayPath } from "../files/display-path.ts";
import { findPlans } from "../files/find-plans.ts";
import { fixFile, reportStream } from "../files/fix-file.ts";
import { readText } from "../files/read-text.ts";
import { reporters } from "../reporters/formats.ts";
import type { FileReport } from "../reporters/report.ts";
import { paintFor, printError } from "../terminal.ts";

/** The options of `plandiff check`. */
export interface CheckOptions {
  format: keyof typeof reporters;
  fix?: true;
  strict?: true;
  standalone?: true;
}

/** Checks the plans that the arguments name, prints the report and gives the exit code. */
export async function check(args: string[], options: CheckOptions): Promise<number> {
  const { paths, failures } = findPlans(args);
  const files: FileReport[] = [];
  for (const path of paths) {
    try {
      files.push(await checkFile(path, options));
    } catch (error) {
      if (!(error instanceof UsageError)) throw error;
      failures.push(error.message);
    }
  }

  const reporter = await reporters[options.format]();
  const stream = reportStream(paths, options.fix);
  stream.write(reporter({ files, failures }, paintFor(stream)));
  for (const failure of failures) printError(failure);

  if (failures.length > 0) return exitCodes.usage;
  const problems = files.flatMap((file) => file.problems);
  const failed = options.strict ? problems.length > 0 : hasErrors(problems);
  return failed ? exitCodes.problems : exitCodes.fine;
}

async function checkFile(path: string, { fix, standalone }: CheckOptions): Promise<FileReport> {
  const file = displayPath(path);
  const input = await readText(path, maxPlanBytes);
  if (input === "too-large") return { file, source: "", problems: [planTooLarge()] };
  const find = async (source: string): Promise<Problem[]> =>
    (await readPlanLazily(source, { standalone })).problems;
  const { text, problems, fixed } = fix
    ? await fixFile(path, input, find)
    : { text: input.text, problems: await find(input.text), fixed: [] };
  return { file, source: problems.length > 0 ? text : "", problems, fixed };
}
