import { revealHidden } from "./wording.ts";

const severities = {
  "unknown-attribute": "error",
  "duplicate-attribute": "error",
  "missing-attribute": "error",
  "invalid-attribute": "error",
  "missing-fence": "error",
  "fence-language": "error",
  "unexpected-child": "error",
  "unknown-component": "error",
  "empty-diff": "error",
  "diff-line": "error",
  "hunk-header": "error",
  "hunk-count": "error",
  "hunk-range": "error",
  "hunk-order": "error",
  "multi-file": "error",
  "combined-diff": "error",
  "commit-header": "error",
  "terminal-colors": "error",
  "needs-hunk-header": "error",
  "annotation-range": "error",
  "annotation-content": "error",
  "fence-closed-early": "error",
  "fence-indent": "error",
  "fence-flattened": "error",
  "mdx-syntax": "error",
  "not-static": "error",
  limit: "error",
  "file-mismatch": "warning",
  "identical-lines": "warning",
  "hidden-character": "warning",
  "dropped-tag": "warning",
  conflict: "error",
  "outside-repository": "error",
  "unexpected-state": "error",
  "unplanned-change": "error",
  unpatchable: "error",
  "moved-lines": "warning",
  "ambiguous-match": "warning",
  "already-applied": "warning",
  "misleading-path": "warning",
  "file-encoding": "warning",
} as const satisfies Record<string, Severity>;

/** An error fails a check or a build. A warning fails only `--strict`. */
export type Severity = "error" | "warning";

/** The id of a rule. Later releases may add ids. */
export type Rule = keyof typeof severities;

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
  /** The repair, where there is exactly one. */
  edits?: Edit[];
}

/** What a rule says about a problem, apart from where it is. */
export type Finding = Pick<Problem, "rule" | "message" | "hint" | "edits" | "fenceLine">;

/** Every rule id. */
export const rules = Object.keys(severities) as Rule[];

/** Gives a finding its place and its rule's severity. */
export function createProblem(finding: Finding, place: Problem["place"]): Problem {
  return { ...finding, severity: severities[finding.rule], place };
}

/** The page of the manual that explains a rule. */
export function ruleUrl(rule: Rule): string {
  return `https://plandiff.dev/rules/#${rule}`;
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

/** A problem as plain text: where, what and which rule, then its hint on a line of its own. */
export function problemText({ place, message, rule, hint }: Problem, path?: string): string {
  const prefix = path ? `${revealHidden(path)}:` : "";
  const text = `${prefix}${place.start.line}:${place.start.column}: ${message} (${rule})`;
  return hint ? `${text}\n  ${hint}` : text;
}
