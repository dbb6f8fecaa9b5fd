import type { PlanBody } from "@plandiff/html";
import type { Plan } from "@plandiff/plan";
import { blockState, type VerifiedPlan } from "@plandiff/verify";
import type { PlanPage } from "./plan-state.ts";
import { problemsOf } from "./show-problem.ts";

/** A save that could be rendered. */
export interface GoodSave {
  plan: Plan;
  body: PlanBody;
}

/** Hands each result and each problem to the figure that it is about. */
export function planPage({ plan, body }: GoodSave, verified?: VerifiedPlan): PlanPage {
  const shown = (verified ?? plan).problems.map(problemsOf(plan.source));
  const states = new Map(
    verified?.results
      .map(blockState)
      .map(({ line, type, state, reason }) => [line, { type, state, reason }]),
  );
  const figures = body.figures.map(({ id, line, endLine }) => ({
    id,
    standing: states.get(line),
    problems: shown.filter((problem) => problem.line >= line && problem.line <= endLine),
  }));
  const placed = new Set(figures.flatMap((figure) => figure.problems));
  const { title, html } = body;
  return { title, html, figures, warnings: shown.filter((problem) => !placed.has(problem)) };
}
