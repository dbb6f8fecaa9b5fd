import type { Problem } from "@plandiff/core";
import type { Plan } from "../model.ts";
import { rereadPlan } from "../read-plan.ts";
import type { ReadOptions } from "../validate/validate.ts";
import { type Fix, repair } from "./repair.ts";

/** Makes the repairs that need no access to the code. `problems` are those that remain. */
export async function fixText(
  plan: Plan,
  options: ReadOptions,
): Promise<{ plan: Plan; fixes: Fix[]; problems: Problem[] }> {
  const { result, fixes } = await repair(plan, (source) => rereadPlan(plan, source, options));
  return { plan: result, fixes, problems: result.problems };
}
