export type { Edit, Problem } from "@plandiff/core";
export type { GateOptions } from "@plandiff/gate";
export type { BlockData, Fix, ListData } from "@plandiff/plan";
export {
  type BlockState,
  type CheckPlanOptions,
  checkPlan,
  fixPlan,
  planToPatch,
  type RepoOptions,
  type VerifyPlanOptions,
  type VerifyProblem,
  verifyPlan,
} from "./api.ts";
export { gate, type PlanOutcome } from "./gate.ts";
