import { createTree, type Snapshot, type Tree } from "@plandiff/core";
import type { Plan } from "@plandiff/plan";
import { withRepo } from "@plandiff/repo";
import {
  type Accepted,
  acceptSuggestion,
  type Suggestion,
  type Updated,
  updatePlan,
} from "@plandiff/rewrite";
import { UsageError } from "@plandiff/system";
import { type CodeOptions, withCode } from "./open-code.ts";

/** Rewrites a plan's diffs so that they show a captured change, whose code must be at hand. */
export function updateFromSnapshot(plan: Plan, snapshot: Snapshot): Promise<Updated> {
  const { target, repository, files } = snapshot;
  const update = (base: Tree): Promise<Updated> => updatePlan(plan, files, base);
  if (target.kind === "folders") return withCode([plan], { repo: target.baseline }, update);
  if (!repository || target.kind === "branch" || target.kind === "pr") {
    throw new UsageError("--update needs the code itself. Check the change out, and use --base.");
  }
  if (repository.base === null) return update(createTree(async () => ({ type: "missing" })));
  return withCode([plan], { repo: repository.root, ref: repository.base }, update);
}

/** The commit at which the work on `head` left `base`, if `base` has moved on since. */
export function findForkPoint(options: {
  repo?: string;
  base: string;
  head?: string;
}): Promise<string | undefined> {
  return withRepo(options, async (repo) => {
    const git = await repo.git();
    const [base, head] = [await git.resolve(options.base), await git.find(options.head ?? "HEAD")];
    const shared = head && (await git.mergeBase(base, head));
    return shared === base ? undefined : shared;
  });
}

/** Accepts a suggestion in a plan for the code on the disk. */
export function acceptInPlan(
  plan: Plan,
  suggestion: Suggestion,
  options: CodeOptions,
): Promise<Accepted> {
  return withCode([plan], options, (tree) => acceptSuggestion(plan, suggestion, tree));
}
