import type { Problem } from "@plandiff/core";
import type { PlanBody } from "@plandiff/html";
import type { FigureReport, PlanPage, Standing } from "./plan-state.ts";
import { problemsOf } from "./show-problem.ts";

/** A save that could be rendered. */
export interface GoodSave {
  source: string;
  body: PlanBody;
  warnings: Problem[];
}

/** A plan beside the code. */
export interface Verification {
  problems: Problem[];
  results: (Standing & { block: { type: "diff" | "snippet"; line: number } })[];
}

/** Hands each result and each problem to the figure that it is about. */
export function planPage(
  { source, body, warnings }: GoodSave,
  { problems, results }: Verification = { problems: [], results: [] },
): PlanPage {
  // Rendering and verifying both check the plan, and each has warnings of its own too.
  const distinct = new Map(
    [...warnings, ...problems].map((each) => [`${each.place.start.offset} ${each.message}`, each]),
  );
  const shown = [...distinct.values()]
    .sort((a, b) => a.place.start.offset - b.place.start.offset)
    .map(problemsOf(source));
  const standings = new Map(results.map((result) => [result.block.line, standingOf(result)]));
  const figures = body.figures.map(({ id, line, endLine }) => ({
    id,
    standing: standings.get(line),
    problems: shown.filter((problem) => problem.line >= line && problem.line <= endLine),
  }));
  const placed = new Set(figures.flatMap((figure) => figure.problems));
  const { title, html } = body;
  return { title, html, figures, warnings: shown.filter((problem) => !placed.has(problem)) };
}

function standingOf(result: Verification["results"][number]): FigureReport["standing"] {
  const { type } = result.block;
  return result.state === "skipped"
    ? { type, state: result.state, reason: result.reason }
    : { type, state: result.state };
}
