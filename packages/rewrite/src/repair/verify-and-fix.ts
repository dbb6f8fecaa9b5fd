import type { Problem, Tree } from "@plandiff/core";
import { placeholderHeader } from "@plandiff/diff";
import {
  createDocument,
  type Fix,
  type Plan,
  repair,
  rereadPlan,
  sortedProblems,
} from "@plandiff/plan";
import { type ApplyOptions, applyPlan } from "@plandiff/verify";
import { inferFromProse, repairsInTurn } from "../inferred/infer.ts";
import type { ListFiles } from "../inferred/named-paths.ts";
import { guessedAnnotations, reportGuessedLines } from "./guessed-lines.ts";
import { offerRepairs, type Repairable } from "./offer-repairs.ts";

/** How a plan stands against the code. After a fix, `plan` is the repaired one. */
export interface VerifiedPlan extends Repairable {
  fixes: Fix[];
}

/**
 * Compares a plan with the code and offers repairs. With `fix`, it makes them until none is left.
 * With `listFiles`, it also reads the plan's labels and sketches.
 */
export async function verifyAndFix(
  plan: Plan,
  tree: Tree,
  options: ApplyOptions,
  fix = false,
  listFiles?: ListFiles,
): Promise<VerifiedPlan> {
  const guessed = new Set<string>();
  const inspect = async (each: Plan) => {
    for (const key of guessedAnnotations(each)) guessed.add(key);
    const found = await applyPlan(each, tree, options);
    const problems = fix
      ? found.problems.map((problem) => withHintAfterFix(each, problem))
      : found.problems;
    const outcome = await offerRepairs({ ...found, problems }, tree, fix);
    const inferred = listFiles ? await inferFromProse(found, tree, listFiles) : [];
    const repairs = fix ? [...repairsInTurn(inferred), ...outcome.repairs] : [];
    return { source: each.source, problems: repairs, outcome, inferred };
  };
  const first = await inspect(plan);
  const { result, fixes } = await repair(first, async (source) =>
    inspect(await rereadPlan(plan, source)),
  );

  const { source, outcome, inferred } = result;
  const document = createDocument(source, [...outcome.problems, ...inferred]);
  for (const step of outcome.steps) reportGuessedLines(document, step, guessed);
  return { ...outcome, problems: sortedProblems(document), fixes };
}

/** These problems advise `verify --fix`. Once that has run, it would send the reader in a circle. */
function withHintAfterFix({ source }: Plan, problem: Problem): Problem {
  const { rule, place } = problem;
  const isPlaceholder =
    rule === "hunk-header" &&
    placeholderHeader.test(source.slice(place.start.offset, place.end.offset));
  const needsCode = isPlaceholder || rule === "needs-hunk-header" || rule === "annotation-text";
  return needsCode
    ? { ...problem, hint: "This is settled once the diff fits the code at exactly one place." }
    : problem;
}
