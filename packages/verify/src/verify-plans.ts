import { hasErrors, type ReadEntry } from "@plandiff/core";
import { allBlocks, type Plan } from "@plandiff/plan";
import { UsageError } from "@plandiff/system";
import { withApprovedTexts } from "./approval/verify-approved.ts";
import { createExclusions } from "./code/exclusions.ts";
import { type CodeOptions, withCode } from "./code/open-code.ts";
import { namedPaths } from "./code/targets.ts";
import { withVersions } from "./code/versions.ts";
import type { ExpectedState } from "./compare-plan.ts";
import { suggestRebase } from "./rebase/suggest-rebase.ts";
import { compareAndFix, type VerifiedPlan } from "./repair/compare-and-fix.ts";
import { withUnexpectedStates } from "./report/expected-state.ts";
import { compareSince } from "./since/compare-since.ts";
import type { UnplannedChange } from "./since/unplanned.ts";
import { compareSteps } from "./steps/compare-steps.ts";
import { afterConflict } from "./steps/skip-blocks.ts";

/** What to compare plans with, and what to demand of them. These are the flags of `verify`. */
export interface VerifyOptions extends CodeOptions {
  /** Makes a diff in any other state an error. */
  expect?: ExpectedState;
  /** The commit that the plans start from. Any other change since then is an error. */
  since?: string;
  /** The files that may change or be skipped, as the lines of a `.gitignore`. */
  exclude?: readonly string[];
  /** Verifies the text that the review file beside each plan approves, and demands that there is one. */
  approved?: boolean;
}

/** A plan, and the file that it was read from, if any. */
export interface PlanFile {
  path?: string;
  plan: Plan;
}

/** What `verify` found. */
export interface Verification {
  /** For each plan in order, how it stands, or why a file that it names cannot be read. */
  plans: (VerifiedPlan | UsageError)[];
  /** With `since`, the changes that no plan shows. */
  unplanned: UnplannedChange[];
  /** With `approved`, the error of each plan that is not the approved one, by its path. */
  refusals: UnplannedChange[];
  /** `expect` was given, and no plan has a diff or an error. That must not count as a pass. */
  hasNothingToCheck: boolean;
}

type Options = VerifyOptions & {
  fix?: boolean;
  /** Takes the plans as steps that build on each other. With `since`, they may do so anyway. */
  inOrder?: boolean;
};

/** Compares plans with the code. Rejects if the code cannot be opened. */
export async function verifyPlans(
  given: readonly PlanFile[],
  options: Options,
): Promise<Verification> {
  const { expect, since } = options;
  const { files, refusals } = options.approved
    ? await withApprovedTexts(given, { repo: options.repo, ref: since ?? options.ref })
    : { files: given, refusals: [] };
  const hasNothingToCheck =
    expect !== undefined && !files.some(({ plan }) => hasDiff(plan) || hasErrors(plan.problems));
  const found =
    since === undefined || hasNothingToCheck
      ? { plans: await verifyEach(files, options), unplanned: [] }
      : await verifySince(files, { ...options, since });
  const compared = found.plans.flatMap((plan) => (plan instanceof UsageError ? [] : plan));
  // A step fits no commit on its own.
  if (!options.inOrder)
    await suggestRebase(compared, { repo: options.repo, ref: since ?? options.ref });
  return { ...found, refusals, hasNothingToCheck };
}

/** The one plan of a verification. Throws if it could not be compared. */
export function onlyPlan({ plans: [plan] }: Verification): VerifiedPlan {
  if (!plan || plan instanceof UsageError) throw plan;
  return plan;
}

function verifyEach(files: readonly PlanFile[], options: Options): Promise<Verification["plans"]> {
  const { expect, exclude = [], fix } = options;
  const exclusions = createExclusions(exclude);
  const all = files.map(({ plan }) => plan);
  return withCode(all, options, async (code) => {
    const read: ReadEntry = async (path) => exclusions.note(path, await code(path));
    if (options.inOrder) {
      const steps = await compareSteps(all, read, expect, (plan, each, how) =>
        compareAndFix(plan, each, how, fix),
      );
      return steps.map((found) => {
        // The conflict that these blocks are skipped for is error enough.
        const results = found.results.filter(
          (each) => each.state !== "skipped" || each.reason !== afterConflict,
        );
        return expect
          ? {
              ...found,
              problems: withUnexpectedStates({ ...found, results }, expect, exclusions.has),
            }
          : found;
      });
    }
    const plans: Verification["plans"] = [];
    for (const { plan } of files) {
      try {
        const found = await compareAndFix(plan, read, { expect }, fix);
        if (expect) found.problems = withUnexpectedStates(found, expect, exclusions.has);
        plans.push(found);
      } catch (error) {
        if (!(error instanceof UsageError)) throw error;
        plans.push(error);
      }
    }
    return plans;
  });
}

async function verifySince(
  files: readonly PlanFile[],
  options: Options & { since: string },
): Promise<Pick<Verification, "plans" | "unplanned">> {
  const plans = files.map(({ plan }) => plan);
  // A page that holds no diff is no plan, and may not change unseen.
  const planFiles = files.flatMap(({ path, plan }) =>
    path !== undefined && (hasDiff(plan) || hasErrors(plan.problems)) ? path : [],
  );
  const planned = namedPaths(plans.flatMap(allBlocks));
  const { comparisons, unplanned } = await withVersions(
    { ...options, planFiles, planned },
    (versions) =>
      compareSince(plans, versions, (plan, read, how) =>
        compareAndFix(plan, read, how, options.fix),
      ),
  );
  return { plans: comparisons, unplanned };
}

function hasDiff(plan: Plan): boolean {
  return allBlocks(plan).some(({ type }) => type === "diff");
}
