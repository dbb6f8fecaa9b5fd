import { frontMatterOf } from "./front-matter.ts";
import type { Plan } from "./model.ts";

/** What a plan's front matter says of its life. Any status that is not known here leaves it `open`. */
export type Status = "open" | "in-progress" | "completed" | "abandoned";

const synonyms: Record<Exclude<Status, "open">, string[]> = {
  "in-progress": ["in-progress", "wip"],
  completed: ["completed", "complete", "done", "finished", "implemented", "landed", "shipped"],
  abandoned: [
    "abandoned",
    "superseded",
    "cancelled",
    "canceled",
    "rejected",
    "withdrawn",
    "obsolete",
  ],
};

/** A plan's status. Letter case, and spaces or underscores for the hyphen, make no difference. */
export function statusOf(plan: Pick<Plan, "tree">): Status {
  const written =
    frontMatterOf(plan)
      .status?.toLowerCase()
      .replace(/[\s_]+/g, "-") ?? "";
  const statuses = Object.keys(synonyms) as (keyof typeof synonyms)[];
  return statuses.find((status) => synonyms[status].includes(written)) ?? "open";
}

/** Whether a status closes its plan. */
export function closes(status: Status): boolean {
  return status === "completed" || status === "abandoned";
}
