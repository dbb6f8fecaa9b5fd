import type { Problem, Snapshot } from "@plandiff/core";
import type { Plan } from "@plandiff/plan";
import type { CodeOptions } from "./open-code.ts";
import { onlyPlan, verifyPlans } from "./verify-plans.ts";

/**
 * What `verify --expect applied` would say about the draft of a change. Nothing is known for a
 * patch or a remote change, whose code is not at hand.
 */
export async function verifyDraft(plan: Plan, snapshot: Snapshot): Promise<Problem[]> {
  const code = codeAfter(snapshot);
  if (!code || snapshot.files.length === 0) return [];
  return onlyPlan(await verifyPlans([{ plan }], { ...code, expect: "applied" })).problems;
}

function codeAfter({ target, repository }: Snapshot): CodeOptions | undefined {
  switch (target.kind) {
    case "folders":
      return { repo: target.final };
    case "commits":
      return { repo: repository?.root, ref: repository?.head };
    case "worktree":
    case "base-worktree":
      return { repo: repository?.root };
    default:
      return undefined;
  }
}
