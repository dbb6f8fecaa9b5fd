import { realpathSync } from "node:fs";
import { relative, sep } from "node:path";
import type { Plan } from "@plandiff/plan";
import { folderOf } from "@plandiff/repo";
import { findGitRoot } from "@plandiff/system";
import { type PlanPatch, planPatch } from "@plandiff/verify";
import { withCode } from "./open-code.ts";

/** A plan's patch against the code in `repo`, whose real path is `folder`. Its paths start at `top`. */
export function patchPlan(
  plan: Plan,
  { repo }: { repo?: string },
): Promise<PlanPatch & { folder: string; top: string }> {
  return withCode([plan], { repo }, async (tree) => {
    const folder = realpathSync(folderOf({ repo }));
    const top = findGitRoot(folder) ?? folder;
    const prefix = top === folder ? "" : `${relative(top, folder).replaceAll(sep, "/")}/`;
    return { ...(await planPatch(plan, tree, prefix)), folder, top };
  });
}
