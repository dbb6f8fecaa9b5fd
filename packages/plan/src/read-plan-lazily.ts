import { checkPlan, type PlanOptions, type PlanResult } from "./check-plan.ts";
import { parseWithSatteri } from "./parse/satteri.ts";

/** Like `readPlan`, but remark, which takes long to load, is loaded only for a plan that needs it. */
export async function readPlanLazily(
  source: string,
  options: PlanOptions = {},
): Promise<PlanResult> {
  let needsRemark = false;
  const result = checkPlan(
    source,
    (text) => {
      const tree = parseWithSatteri(text, options.standalone);
      needsRemark ||= !tree;
      return tree ?? { type: "root", children: [] };
    },
    options,
  );
  if (!needsRemark) return result;
  const { parseWithRemark } = await import("./parse/remark.ts");
  return checkPlan(source, parseWithRemark, options);
}
