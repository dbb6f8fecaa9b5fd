import { hasErrors } from "@plandiff/diff";
import { type Command, Option } from "commander";
import { exitCodes, UsageError } from "../exit.ts";
import { displayPath } from "../files/display-path.ts";
import { readText } from "../files/read-text.ts";
import { reporters } from "../reporters/formats.ts";
import type { FileReport } from "../reporters/report.ts";
import { paintFor, printError } from "../terminal.ts";

interface CheckOptions {
  format: keyof typeof reporters;
  strict?: true;
  standalone?: true;
}

/** Adds `plandiff check`. */
export function addCheck(program: Command): void {
  program
    .command("check")
    .description("find the problems in plans")
    .argument(
      "[paths...]",
      "files, folders, globs, or - for standard input (default: every .mdx below here that git does not ignore)",
    )
    .option("--strict", "fail on warnings too")
    .option(
      "--standalone",
      "also refuse imports, expressions and unknown components, as build does",
    )
    .addOption(
      new Option("--format <format>", "how to report")
        .choices(Object.keys(reporters))
        .default("pretty"),
    )
    .addHelpText(
      "after",
      `
Examples:
  plandiff check
  plandiff check --strict "plans/**/*.mdx"
  plandiff check --format json - < plan.mdx`,
    )
    .action(async (paths: string[], options: CheckOptions) => {
      process.exitCode = await check(paths, options);
    });
}

async function check(args: string[], options: CheckOptions): Promise<number> {
  const { findPlans } = await import("../files/find-plans.ts");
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
  process.stdout.write(reporter({ files, failures }, paintFor(process.stdout)));
  for (const failure of failures) printError(failure);

  if (failures.length > 0) return exitCodes.usage;
  const problems = files.flatMap((file) => file.problems);
  const failed = options.strict ? problems.length > 0 : hasErrors(problems);
  return failed ? exitCodes.problems : exitCodes.fine;
}

async function checkFile(path: string, { standalone }: CheckOptions): Promise<FileReport> {
  const { maxPlanBytes, planTooLarge, readPlan } = await import("@plandiff/plan");
  const file = displayPath(path);
  const input = await readText(path, maxPlanBytes);
  if (input === "too-large") return { file, source: "", problems: [planTooLarge()] };
  const { problems } = readPlan(input.text, { standalone });
  return { file, source: problems.length > 0 ? input.text : "", problems };
}
