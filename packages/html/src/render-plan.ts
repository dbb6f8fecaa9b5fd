import { assertText, hasErrors } from "@plandiff/core";
import { ProblemsError, readPlan } from "@plandiff/plan";

/**
 * Renders a plan as one self-contained page, without running any of the plan's code.
 * It is read as MDX, or as Markdown if `path` ends in `.md`.
 * Rejects with an error whose `problems` lists all that is wrong with the plan.
 */
export async function renderPlan(
  source: string,
  { path }: { path?: string } = {},
): Promise<string> {
  assertText(source, "plan");
  const plan = await readPlan(source, { standalone: true, path });
  if (hasErrors(plan.problems)) throw new ProblemsError(plan.problems);
  // Loaded on demand, so that callers of `renderDiff` do not wait for the page's libraries.
  const { renderDocument, renderPlanBody } = await import("./index.ts");
  return renderDocument(renderPlanBody(plan));
}
