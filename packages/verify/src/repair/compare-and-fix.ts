import type { Problem, ReadEntry } from "@plandiff/core";
import {
  createDocument,
  type Fix,
  type Plan,
  repair,
  rereadPlan,
  sortedProblems,
} from "@plandiff/plan";
import { type CompareOptions, type Comparison, comparePlan } from "../compare-plan.ts";
import { guessedAnnotations, reportGuessedLines } from "./guessed-lines.ts";
import { offerRepairs } from "./offer-repairs.ts";

/** How a plan stands against the code. After a fix, `plan` is the repaired one. */
export interface VerifiedPlan extends Comparison {
  fixes: Fix[];
}

/** Compares a plan with the code and offers repairs. With `fix`, it makes them until none is left. */
export async function compareAndFix(
  plan: Plan,
  read: ReadEntry,
  options: CompareOptions,
  fix = false,
): Promise<VerifiedPlan> {
  const guessed = new Set<string>();
  const inspect = async (each: Plan) => {
    for (const key of guessedAnnotations(each)) guessed.add(key);
    const comparison = await offerRepairs(await comparePlan(each, read, options), read, fix);
    return { source: each.source, problems: fix ? comparison.repairs : [], comparison };
  };
  const first = await inspect(plan);
  const { result, fixes } = await repair(first, async (source) =>
    inspect(await rereadPlan(plan, source)),
  );

  const { source, comparison } = result;
  const document = createDocument(source, comparison.problems);
  for (const step of comparison.steps) reportGuessedLines(document, step, guessed);
  const problems = sortedProblems(document);
  return { ...comparison, problems: fix ? problems.map(withHintAfterFix) : problems, fixes };
}

/** A hint to run the command that has just run would send the reader in a circle. */
function withHintAfterFix(problem: Problem): Problem {
  const advice = /[^.]*`plandiff verify --fix`[^.]*\./;
  if (!problem.hint || !advice.test(problem.hint)) return problem;
  const instead = "This is settled once the diff fits the code at exactly one place.";
  return { ...problem, hint: problem.hint.replace(advice, instead) };
}
