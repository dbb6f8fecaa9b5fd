import type { Tree } from "@plandiff/core";
import { allBlocks, type Plan, rereadPlan } from "@plandiff/plan";
import type { History } from "@plandiff/repo";
import { applyPlan, diffsIn, namedPaths, type Outcome } from "@plandiff/verify";
import { hasSameFences } from "./changed-lines.ts";

/** The commit that a plan was written for. */
export interface Origin {
  commit: string;
  /** Its files, as far as the plan names them. */
  tree: Tree;
  /** The plan applied to them. */
  outcome: Outcome;
  /** The age of the newest commit of the search at which the plan was pending. */
  lastPending: number;
}

/**
 * Finds the newest commit, at or before one of some age, at which a plan is pending. One at which it
 * fits at its own line numbers is preferred, since a copy of its code may have been made since.
 */
export async function findOrigin(
  plan: Plan,
  history: History,
  from = 0,
): Promise<Origin | undefined> {
  const older = history
    .changesTo(diffPaths(plan))
    .filter((age) => age >= from)
    .map((age) => age + 1);
  let found: Origin | undefined;
  for (const age of [from, ...older]) {
    const commit = history.ids[age];
    if (commit === undefined) break;
    const tree = history.treeAt(age);
    const outcome = await applyPlan(plan, tree);
    if (!isStillToDo(outcome)) continue;
    const origin = { commit, tree, outcome, lastPending: found?.lastPending ?? age };
    if (isAtOwnNumbers(outcome)) return origin;
    found ??= origin;
  }
  return found;
}

/** Some diffs are pending, and the others are applied, as in a plan that lands in parts. */
function isStillToDo(outcome: Outcome): boolean {
  // A diff whose removed lines were edited since can look applied.
  const isUnsure = diffsIn(outcome, "applied").some(
    (result) => "guessed" in result && result.guessed,
  );
  return (
    !isUnsure && diffsIn(outcome, "conflict").length === 0 && diffsIn(outcome, "pending").length > 0
  );
}

/** Whether every pending hunk is where its header says. */
function isAtOwnNumbers({ steps }: Outcome): boolean {
  return steps.every(
    ({ match }) => match?.side === "new" || match?.places.every(({ offset }) => offset === 0),
  );
}

/** The age of the commit that gave the plan at a path these very diffs, unless the newest lacks them. */
export async function findOwnCommit(
  path: string,
  plan: Plan,
  history: History,
): Promise<number | undefined> {
  let own: number | undefined;
  for (const age of history.changesTo([path])) {
    const entry = await history.treeAt(age).read(path);
    const text = entry.type === "file" ? entry.bytes.toString() : undefined;
    if (text === undefined) break;
    if (text !== plan.source && !hasSameFences(plan, await rereadPlan(plan, text))) break;
    own = age;
  }
  return own;
}

/** The paths that a plan's diffs name. */
export function diffPaths(plan: Plan): string[] {
  return namedPaths(allBlocks(plan).filter(({ type }) => type === "diff"));
}
