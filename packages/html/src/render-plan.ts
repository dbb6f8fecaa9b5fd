import { assertText, hasErrors } from "@plandiff/core";
import { ProblemsError, readPlan } from "@plandiff/plan";

/**
 * Renders an MDX plan as one self-contained page, without running any of the plan's code.
 * Rejects with an error whose `problems` lists all that is wrong with the plan.
 */
export async function renderPlan(source: string): Promise<string> {
  assertText(source, "plan");
  const plan = await readPlan(source, { standalone: true });
  if (hasErrors(plan.problems)) throw new ProblemsError(plan.problems);
  // Loaded on demand, so that callers of `renderDiff` do not wait for the page's libraries.
  const { renderDocument, renderPlanBody } = await import("./index.ts");
  return renderDocument(renderPlanBody(plan));
}
