import type { PlanOutcome } from "@plandiff/api";
import type { Problem } from "@plandiff/core";
import type { UnreviewedChange } from "@plandiff/gate";
import type { Fix } from "@plandiff/plan";
import type { Paint } from "../terminal.ts";

/** What was found in one plan. */
export interface FileReport {
  /** The path to show. */
  file: string;
  /** The text that the problems point into; empty where it is not needed or was not read. */
  source: string;
  problems: Problem[];
  /** What `--fix` repaired. `source` and `problems` are then those of the repaired text. */
  fixed?: Fix[];
  /** How many of its fences `verify` did not compare, since they are no block and no list. */
  sketches?: number;
  /** `check` found no block and no list in it. */
  isAllProse?: boolean;
}

/** The result of comparing one block of a plan with the code. */
export interface ResultReport {
  /** The plan's path as it is shown, and the block's line in the plan. */
  plan: string;
  line: number;
  /** The file that the block names. */
  file: string;
  state: "pending" | "applied" | "conflict" | "skipped";
  type: "diff" | "snippet" | "file";
  /** What an entry of a list promises. */
  letter?: "A" | "M" | "D";
  /** Why it was skipped. */
  reason?: string;
}

/** A problem that a diff shows. */
export interface ChangeReport {
  /** The path to show, relative to the working directory. */
  file: string;
  problem: Problem;
  /** The change as diff text, shown in place of the source. */
  diff: string;
}

/** What a run found. */
export interface Report {
  files: FileReport[];
  /** A message for each path that could not be checked. */
  failures: string[];
  /** The state of each block. Only `verify` sets this. */
  results?: ResultReport[];
  /** The problems that come with a diff: changes that no plan shows, and amendments. */
  changes?: ChangeReport[];
  /** The changes in listed or excluded files, which no plan showed. */
  unreviewed?: UnreviewedChange[];
  /** The plans that a change involves, and where plans were looked for. Only `gate` sets this. */
  gate?: { plans: PlanOutcome[]; notChecked: string[]; searched: string };
}

/** Writes a report in one format. */
export type Reporter = (report: Report, paint: Paint) => string;

/** Every problem of a report with its file: those of the plans, then those with a diff. */
export function allProblems(report: Report): { file: string; problem: Problem; diff?: string }[] {
  const inPlans = report.files.flatMap(({ file, problems }) =>
    problems.map((problem) => ({ file, problem })),
  );
  return [...inPlans, ...(report.changes ?? [])];
}

/** Every repair of a report with its file. */
export function allFixes({ files }: Report): ({ file: string } & Fix)[] {
  return files.flatMap(({ file, fixed = [] }) => fixed.map((fix) => ({ file, ...fix })));
}

/** How many plans a report covers. The gate may quote two texts of one plan. */
export function countFiles(files: readonly FileReport[]): number {
  return new Set(files.map(({ file }) => file)).size;
}
