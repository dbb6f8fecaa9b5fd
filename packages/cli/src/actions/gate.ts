import { appendFile, stat } from "node:fs/promises";
import { planOutcomes } from "@plandiff/api";
import { type Gate, type GateOptions, runGate } from "@plandiff/gate";
import { asUsageError } from "../exit.ts";
import { displayPath } from "../files/display-path.ts";
import type { Report } from "../reporters/report.ts";
import { printReport, type ReportOptions } from "./print-report.ts";

/** The options of `plandiff gate`. */
export interface GateFlags extends Omit<GateOptions, "paths">, ReportOptions {
  summary?: string;
}

/** Judges the change since a commit, reports and gives the exit code. */
export async function gate(paths: string[], options: GateFlags): Promise<number> {
  const found = await runGate({ ...options, paths });
  const report = toReport(found, paths);
  const exitCode = await printReport(report, options);
  if (options.summary !== undefined)
    await appendSummary(options.summary, report, found, exitCode === 0);
  return exitCode;
}

function toReport({ plans, changes, unreviewed, notChecked }: Gate, paths: string[]): Report {
  const named = plans.map((plan) => ({ ...plan, file: displayPath(plan.file) }));
  const amendments = named.flatMap(({ file, amendment }) =>
    amendment?.problem ? { file, problem: amendment.problem, diff: amendment.diff } : [],
  );
  return {
    files: named.flatMap(({ file, findings }) => findings.map((finding) => ({ file, ...finding }))),
    failures: [],
    changes: [...amendments, ...changes.map((each) => ({ ...each, file: displayPath(each.file) }))],
    unreviewed: unreviewed.map((each) => ({ ...each, file: displayPath(each.file) })),
    gate: {
      plans: planOutcomes(named),
      notChecked: notChecked.map((file) => displayPath(file)),
      searched: paths.length > 0 ? paths.join(", ") : "plans/",
    },
  };
}

async function appendSummary(
  path: string,
  report: Report,
  found: Gate,
  passed: boolean,
): Promise<void> {
  const { gateSummary, maxSummaryBytes } = await import("../reporters/gate-summary.ts");
  const used = (await stat(path).catch(() => undefined))?.size ?? 0;
  const text = await gateSummary(report, found.plans, passed, maxSummaryBytes - used);
  await appendFile(path, text).catch((error: unknown) => {
    throw asUsageError(error, `write ${displayPath(path)}`);
  });
}
