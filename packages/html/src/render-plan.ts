import { assertText } from "@plandiff/core";
import { ProblemsError } from "@plandiff/plan";

/**
 * Renders an MDX plan as one self-contained page, without running any of the plan's code.
 * Rejects with an error whose `problems` lists all that is wrong with the plan.
 */
export async function renderPlan(source: string): Promise<string> {
  assertText(source, "plan");
  // Loaded on demand, so that callers of `renderDiff` do not wait for a Markdown parser.
  const { renderDocument, renderPlanBody } = await import("./index.ts");
  const { body, problems } = renderPlanBody(source);
  if (!body) throw new ProblemsError(problems);
  return renderDocument(body);
}
