import { CaptureError } from "@plandiff/capture";
import { hasErrors, type Problem } from "@plandiff/core";
import { maxPlanBytes, planTooLarge } from "@plandiff/plan";
import { type BlockResult, type ExpectedState, verifyPlan } from "@plandiff/verify";
import { exitCodes, UsageError } from "../exit.ts";
import { displayPath } from "../files/display-path.ts";
import { findPlans } from "../files/find-plans.ts";
import { fixFile, reportStream } from "../files/fix-file.ts";
import { readText } from "../files/read-text.ts";
import { reporters } from "../reporters/formats.ts";
import {
  allProblems,
  type FileReport,
  type Report,
  type ResultReport,
} from "../reporters/report.ts";
import { paintFor, printError } from "../terminal.ts";
import { type Code, type CodeOptions, withCode } from "./verify-code.ts";
import { createExclusions } from "./verify-exclude.ts";
import { changesSince } from "./verify-since.ts";

/** The options of `plandiff verify`. */
export interface VerifyOptions extends CodeOptions {
  format: keyof typeof reporters;
  expect?: ExpectedState;
  exclude?: string[];
  fix?: true;
  strict?: true;
}

type Compare = (source: string) => ReturnType<typeof verifyPlan>;

interface VerifiedFile extends FileReport {
  path: string;
  results: ResultReport[];
}

/** Compares the plans that the arguments name with the code, reports and gives the exit code. */
export async function verify(args: string[], options: VerifyOptions): Promise<number> {
  const found = findPlans(args);
  const report = await withCode(options, (code) => verifyAll(args, found, code, options));

  const reporter = await reporters[options.format]();
  const stream = reportStream(found.paths, options.fix);
  stream.write(reporter(report, paintFor(stream)));
  for (const failure of report.failures) printError(failure);

  if (report.failures.length > 0) return exitCodes.usage;
  const problems = allProblems(report).map(({ problem }) => problem);
  const failed = options.strict ? problems.length > 0 : hasErrors(problems);
  return failed ? exitCodes.problems : exitCodes.fine;
}

async function verifyAll(
  args: readonly string[],
  found: ReturnType<typeof findPlans>,
  code: Code,
  { expect, exclude = [], fix }: VerifyOptions,
): Promise<Report> {
  const failures = [...found.failures];
  // The report is still due after a failure, since `--fix` may have changed files.
  const record = (error: unknown): [] => {
    if (!(error instanceof UsageError || error instanceof CaptureError)) throw error;
    if (!failures.includes(error.message)) failures.push(error.message);
    return [];
  };
  const exclusions = createExclusions(exclude);
  const read = exclusions.watch(code.read);
  const compare: Compare = (source) =>
    verifyPlan(source, read, { expect, isExcluded: exclusions.has });

  const files: VerifiedFile[] = [];
  for (const path of found.paths) {
    await verifyFile(path, compare, fix).then((file) => files.push(file), record);
  }
  const results = files.flatMap((file) => file.results);
  const hasDiff = results.some(({ type }) => type === "diff");
  if (expect && !hasDiff && failures.length === 0 && !files.some((f) => hasErrors(f.problems))) {
    failures.push(`--expect ${expect} has nothing to check: no plan has a <CodeDiff>`);
  }
  if (!code.base || failures.length > 0) return { files, failures, results };

  // A page that only lies in the same folder is no plan, and may not change unseen.
  const plans = files.filter(
    ({ path, results, problems }) =>
      args.includes(path) || results.length > 0 || hasErrors(problems),
  );
  const unplanned = await changesSince(code.base, code, plans, exclusions).catch(record);
  return { files, failures, results, unplanned };
}

async function verifyFile(path: string, compare: Compare, fix?: true): Promise<VerifiedFile> {
  const file = displayPath(path);
  const input = await readText(path, maxPlanBytes);
  if (input === "too-large") {
    return { path, file, source: "", problems: [planTooLarge()], results: [] };
  }
  const findRepairs = async (source: string): Promise<Problem[]> => (await compare(source)).repairs;
  const { text, fixed } = fix
    ? await fixFile(path, input, findRepairs)
    : { text: input.text, fixed: [] };
  const { problems, results } = await compare(text);
  const reports = results.map((result) => describeResult(file, result));
  return { path, file, source: text, problems, fixed, results: reports };
}

function describeResult(plan: string, result: BlockResult): ResultReport {
  const { line, file = "", type } = result.block;
  const reason = result.state === "skipped" ? result.reason : undefined;
  return { plan, line, file, state: result.state, type, reason };
}
