import { hasErrors, type Problem } from "@plandiff/core";
import type { UnplannedChange } from "@plandiff/gate";
import {
  compareChange,
  describeDifferences,
  matchesExclusions,
  openVersions,
  type UnreviewedChange,
} from "@plandiff/gate";
import { allBlocks, type Plan } from "@plandiff/plan";
import { withRepo } from "@plandiff/repo";
import { type VerifiedPlan, verifyAndFix } from "@plandiff/rewrite";
import { UsageError } from "@plandiff/system";
import type { ExpectedState, Outcome } from "@plandiff/verify";
import {
  afterConflict,
  applySeries,
  namedPaths,
  withUnexpectedEntries,
  withUnexpectedStates,
} from "@plandiff/verify";
import { type CodeOptions, committedFiles, type PlanFile, withCode } from "./open-code.ts";

import { withListHints, withOriginHint } from "./origin-hint.ts";
import {
  type PlanToVerify,
  traceFiles,
  withApprovedTexts,
  withLookAlikes,
} from "./verify-approved.ts";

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

/** What `verify` found. */
export interface Verification {
  /** For each plan in order, how it stands, or why a file that it names cannot be read. */
  plans: (VerifiedPlan | UsageError)[];
  /** With `since`, the changes that no plan shows. */
  unplanned: UnplannedChange[];
  /** With `since`, the changes in listed files that no plan shows. */
  unreviewed: UnreviewedChange[];
  /** With `approved`, the error of each plan that is not the approved one, by its path. */
  refusals: UnplannedChange[];
  /** `expect` was given, and no plan has a diff, a list or an error. That must not count as a pass. */
  hasNothingToCheck: boolean;
}

type Options = VerifyOptions & {
  fix?: boolean;
  /** Takes the plans as steps that build on each other. With `since`, they may do so anyway. */
  inOrder?: boolean;
  /** Also warns of labels and sketches, unless the work is done or the text is an approved one. */
  readsProse?: boolean;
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
  const isEmpty = (plans: readonly { plan: Plan }[]): boolean =>
    expect !== undefined && !plans.some(({ plan }) => hasChange(plan) || hasErrors(plan.problems));
  const found =
    since === undefined || isEmpty(files)
      ? { plans: await verifyEach(files, options), unplanned: [], unreviewed: [] }
      : await verifySince(files, { ...options, since });
  // A repair may have written the first diff or list.
  const repaired = found.plans.flatMap((each) => (each instanceof UsageError ? [] : each));
  const hasNothingToCheck = isEmpty([...files, ...repaired]);
  return { ...found, refusals, hasNothingToCheck };
}

/** The one plan of a verification. Throws if it could not be compared. */
export function onlyPlan({ plans: [plan] }: Verification): VerifiedPlan {
  if (!plan || plan instanceof UsageError) throw plan;
  return plan;
}

function verifyEach(
  files: readonly PlanToVerify[],
  options: Options,
): Promise<Verification["plans"]> {
  const { expect, exclude = [], fix } = options;
  const isExcluded = matchesExclusions(exclude);
  const demand = (found: Outcome, state: ExpectedState): Problem[] =>
    withUnexpectedStates(
      { ...found, problems: withUnexpectedEntries(found, state) },
      state,
      isExcluded,
    );
  const all = files.map(({ plan }) => plan);
  return withCode(all, options, async (tree, repo) => {
    const readsProse = options.readsProse && expect !== "applied" && !options.approved;
    let known: Promise<string[]> | undefined;
    const listFiles = readsProse ? () => (known ??= committedFiles(repo, options.ref)) : undefined;
    if (options.inOrder) {
      const series = await applySeries(all, tree, expect, (plan, each, how) =>
        verifyAndFix(plan, each, how, fix, how.expect === "applied" ? undefined : listFiles),
      );
      return series.map((found) => {
        // The conflict that these blocks are skipped for is error enough.
        const results = found.results.filter(
          (each) => each.state !== "skipped" || each.reason !== afterConflict,
        );
        return expect
          ? {
              ...found,
              problems: demand({ ...found, results }, expect),
            }
          : found;
      });
    }
    const plans: Verification["plans"] = [];
    for (const file of files) {
      const { path, plan } = file;
      try {
        const found = await verifyAndFix(plan, tree, { expect }, fix, listFiles);
        found.problems = await withOriginHint(path, found, tree, repo, options.ref);
        found.problems = withListHints(found);
        if (options.approved)
          found.problems = await withLookAlikes(file, found, tree, repo, options.ref);
        if (expect) found.problems = demand(found, expect);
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
  files: readonly PlanToVerify[],
  options: Options & { since: string },
): Promise<Pick<Verification, "plans" | "unplanned" | "unreviewed">> {
  const plans = files.map(({ plan }) => plan);
  // A page that holds no diff or list is no plan, and may not change unseen.
  const planFiles = files.flatMap(({ path, plan }) =>
    path !== undefined && (hasChange(plan) || hasErrors(plan.problems)) ? path : [],
  );
  const planned = namedPaths(plans.flatMap(allBlocks));
  return withRepo(options, async (repo) => {
    const versions = await openVersions(await repo.git(), { ...options, planFiles, planned });
    const { git, baseId, isExcluded } = versions;
    // A repair makes a plan fit the base, so it is placed there by its text.
    const traced = options.fix
      ? plans.map((plan) => ({ plan, landed: new Set<string>() }))
      : await traceFiles(files, git, baseId);
    const { plans: judged, differences } = await compareChange(
      traced,
      versions,
      (plan, tree, how) => verifyAndFix(plan, tree, how, options.fix),
    );
    return {
      plans: judged,
      ...describeDifferences(
        differences.filter(({ path }) => !isExcluded(path)),
        git.root,
      ),
    };
  });
}

function hasChange(plan: Plan): boolean {
  return plan.lists.length > 0 || allBlocks(plan).some(({ type }) => type === "diff");
}
