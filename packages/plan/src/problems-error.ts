import { explainAdvice, type Problem, plural, problemText } from "@plandiff/core";

/** Thrown where problems cannot be returned. Its message lists them all. */
export class ProblemsError extends Error {
  override readonly name = "ProblemsError";
  readonly problems: readonly Problem[];
  /** Where the first error is, under the names that bundlers look for. */
  readonly line: number | undefined;
  readonly column: number | undefined;

  constructor(problems: readonly Problem[], path?: string) {
    const errors = problems.filter((problem) => problem.severity === "error");
    const list = errors.map((error) => problemText(error, path));
    const advice = new Set(errors.map(({ rule }) => explainAdvice(rule)));
    super([`plandiff found ${plural(errors.length, "error")}:`, ...list, ...advice].join("\n"));
    this.problems = problems;
    this.line = errors[0]?.place.start.line;
    this.column = errors[0]?.place.start.column;
  }
}
