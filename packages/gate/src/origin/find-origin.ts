import type { Entry, Tree } from "@plandiff/core";
import { type Plan, rereadPlan } from "@plandiff/plan";
import type { History } from "@plandiff/repo";
import { applyPlan, diffsIn, namedPaths, type Outcome } from "@plandiff/verify";
import { diffsOf, hasSameFences, withLanded } from "./same-diffs.ts";

/** The commit that a plan was written for. */
export interface Origin {
  commit: string;
  /** Its files, as far as the plan names them. */
  tree: Tree;
  /** The plan applied to them. */
  outcome: Outcome;
  /** The age of the newest commit of the search at which the plan was pending. */
  lastPending: number;
  /** The commit is known to be from before the work. */
  isBase: boolean;
}

/**
 * Finds the newest commit, at or before one of some age, at which a plan is pending. One at which it
 * fits at its own line numbers is preferred, since a copy of its code may have been made since.
 */
export async function findOrigin(
  plan: Plan,
  history: History,
  from = 0,
  start: { isBase?: boolean; landed?: ReadonlySet<string> } = {},
): Promise<Origin | undefined> {
  const older = history
    .changesTo(diffPaths(plan))
    .filter((age) => age >= from)
    .map((age) => age + 1);
  let found: Origin | undefined;
  for (const age of [from, ...older]) {
    const commit = history.ids[age];
    if (commit === undefined) break;
    const [tree, isBase] = [history.treeAt(age), start.isBase === true && age === from];
    const outcome = withLanded(
      await applyPlan({ ...plan, lists: [] }, tree, { isBase }),
      start.landed ?? new Set(),
    );
    if (!isStillToDo(outcome)) continue;
    const origin = {
      commit,
      tree,
      outcome: { ...outcome, plan },
      isBase,
      lastPending: found?.lastPending ?? age,
    };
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
export function isAtOwnNumbers({ steps }: Outcome): boolean {
  return steps.every(
    ({ match }) => match?.side !== "old" || match.places.every(({ offset }) => offset === 0),
  );
}

/** The age of the commit that gave the plan at a path these very diffs, unless the newest lacks them. */
export async function findOwnCommit(
  path: string,
  plan: Plan,
  history: History,
  from = 0,
): Promise<number | undefined> {
  let own: number | undefined;
  for (const age of history.changesTo([path]).filter((each) => each >= from)) {
    if (!(await hasFencesOf(plan, await history.treeAt(age).read(path)))) break;
    own = age;
  }
  return own;
}

/** Whether a file is a text of a plan with its very diffs. */
export async function hasFencesOf(plan: Plan, entry: Entry): Promise<boolean> {
  const text = entry.type === "file" ? entry.bytes.toString() : undefined;
  return (
    text !== undefined &&
    (text === plan.source || hasSameFences(plan, await rereadPlan(plan, text)))
  );
}

/** The paths that a plan's diffs name. */
export function diffPaths(plan: Plan): string[] {
  return namedPaths(diffsOf(plan));
}
