import { hasErrors, type Problem } from "@plandiff/core";
import { type Fix, type Plan, readPlan, repair } from "@plandiff/plan";
import { type BlockResult, comparePlan, type ExpectedState } from "./compare-plan.ts";
import { createExclusions } from "./exclusions.ts";
import { type Code, type CodeOptions, withCode } from "./open-code.ts";
import { changesSince, type UnplannedChange } from "./since.ts";

/** What to compare plans with, and what to demand of them. These are the flags of `verify`. */
export interface VerifyOptions extends CodeOptions {
  /** Makes a diff in any other state an error. */
  expect?: ExpectedState;
  /** The files that may change or be skipped, as the lines of a `.gitignore`. */
  exclude?: readonly string[];
}

/** A plan, and the file that it was read from, if any. */
export interface PlanFile {
  path?: string;
  plan: Plan;
}

/** How a plan stands against the code. After a fix, `plan` is the repaired one. */
export interface VerifiedPlan {
  plan: Plan;
  fixes: Fix[];
  problems: Problem[];
  results: BlockResult[];
}

/** What `verify` found. */
export interface Verification {
  /** One for each plan that was given, in order. */
  plans: VerifiedPlan[];
  /** With `since`, the changes that no plan shows. */
  unplanned: UnplannedChange[];
  /** `expect` was given, and no plan has a diff or an error. That must not count as a pass. */
  hasNothingToCheck: boolean;
}

/** Compares plans with the code. Rejects if the code cannot be read. */
export function verifyPlans(
  files: readonly PlanFile[],
  options: VerifyOptions & { fix?: boolean },
): Promise<Verification> {
  return withCode(options, (code) => verifyAgainst(code, files, options));
}

async function verifyAgainst(
  code: Code,
  files: readonly PlanFile[],
  { expect, exclude = [], fix }: VerifyOptions & { fix?: boolean },
): Promise<Verification> {
  const exclusions = createExclusions(exclude);
  const read = exclusions.watch(code.read);
  const inspect = async (plan: Plan) => {
    const found = await comparePlan(plan, read, { expect, isExcluded: exclusions.has });
    return { source: plan.source, problems: found.repairs, plan, found };
  };

  const plans: VerifiedPlan[] = [];
  for (const file of files) {
    const first = await inspect(file.plan);
    const { result, fixes } = fix
      ? await repair(first, async (source) => inspect(await readPlan(source)))
      : { result: first, fixes: [] };
    const { problems, results } = result.found;
    plans.push({ plan: result.plan, fixes, problems, results });
  }

  const isChecked = ({ results, problems }: VerifiedPlan): boolean =>
    results.some(({ block }) => block.type === "diff") || hasErrors(problems);
  const hasNothingToCheck = expect !== undefined && !plans.some(isChecked);
  if (!code.base || hasNothingToCheck) return { plans, unplanned: [], hasNothingToCheck };
  // A page that only lies in the same folder is no plan, and may not change unseen.
  const held = plans.flatMap(({ plan, results, problems }, index) =>
    results.length > 0 || hasErrors(problems) ? { plan, path: files[index]?.path } : [],
  );
  const unplanned = await changesSince(code.base, code, held, exclusions);
  return { plans, unplanned, hasNothingToCheck };
}
