import type { PlanState } from "../../plan/plan-state.ts";
import { connect, follow } from "../connection.ts";

const show = ({ page }: PlanState): void => {
  document.body.innerHTML = page?.html ?? "";
};
connect([follow("update", "state", show)], () => {});
