import { revealHidden } from "./hidden-characters.ts";
import { type Rule, type Severity, severityOf } from "./rules.ts";

/** A place in a text. Lines and columns count from 1, offsets from 0, all in UTF-16 units. */
export interface Point {
  line: number;
  column: number;
  offset: number;
}

/** Replaces the text from offset `start` up to offset `end`. */
export interface Edit {
  start: number;
  end: number;
  text: string;
}

/** Something wrong with a diff or a plan. */
export interface Problem {
  rule: Rule;
  severity: Severity;
  /** What was found, then what was expected. */
  message: string;
  /** The end is exclusive. */
  place: { start: Point; end: Point };
  /** For a problem inside a fence: the line within it, where the first body line is 1. */
  fenceLine?: number;
  hint?: string;
  /** The edits that repair the problem. Present only when exactly one repair is possible. */
  edits?: Edit[];
  /** What the edits do, in a sentence, where they are too many to read. */
  editSummary?: string;
}

/** A problem as a rule reports it, before its place and severity are added. */
export type Finding = Pick<
  Problem,
  "rule" | "message" | "hint" | "edits" | "editSummary" | "fenceLine"
>;

/** Turns a finding into a problem by adding its place and its rule's severity. */
export function createProblem(finding: Finding, place: Problem["place"]): Problem {
  return { ...finding, severity: severityOf(finding.rule), place };
}

/** A problem with a text as a whole, placed at its start. */
export function problemAtStart(finding: Finding): Problem {
  const start = { line: 1, column: 1, offset: 0 };
  return createProblem(finding, { start, end: start });
}

/** Whether any of the problems is an error. */
export function hasErrors(problems: readonly Problem[]): boolean {
  return problems.some((problem) => problem.severity === "error");
}

/** Formats a problem as `path:line:column: message (rule)`, with any hint on a second line. */
export function problemText({ place, message, rule, hint }: Problem, path?: string): string {
  const prefix = path ? `${revealHidden(path)}:` : "";
  const text = `${prefix}${place.start.line}:${place.start.column}: ${message} (${rule})`;
  return hint ? `${text}\n  ${hint}` : text;
}
