import { resolve } from "node:path";
import { hasErrors, type Problem, quote, reviewFileOf, type Tree } from "@plandiff/core";
import {
  type Amendment,
  agree,
  amendedPlan,
  findAmendment,
  formatAmendment,
  hasSameFences,
  judgeReview,
  namesIn,
  notApproved,
  openPast,
  type PlaceOptions,
  type PlanText,
  placePlan,
  type TracedPlan,
  tracePlan,
  type UnplannedChange,
  withDiffs,
} from "@plandiff/gate";
import { createDocument, sortedProblems } from "@plandiff/plan";
import { type GitRepo, type Repo, RepoError } from "@plandiff/repo";
import { UsageError } from "@plandiff/system";
import { diffsIn, type Outcome, reportOnBlock } from "@plandiff/verify";
import { type CodeOptions, type PlanFile, withCode } from "./open-code.ts";

/** A plan as `verify` takes it. With `--approved`, it is the approved text. */
export interface PlanToVerify extends PlanFile, Pick<PlanText, "approvedAt"> {}

/**
 * Gives each plan's approved text, and an error for each that is not approved or that now does
 * something else in the code that `options` names. Rejects if a review file cannot be read.
 */
export async function withApprovedTexts(
  given: readonly PlanFile[],
  options: CodeOptions,
): Promise<{ files: PlanToVerify[]; refusals: UnplannedChange[] }> {
  const { readReview } = await import("@plandiff/comments");
  const files: PlanToVerify[] = [];
  const refusals: UnplannedChange[] = [];
  for (const { path, plan } of given) {
    if (path === undefined)
      throw new UsageError("an approval is kept beside its plan, so name the plan's file");
    const reviewed = await judgeReview(await readReview(reviewFileOf(path)), plan);
    const { state, approved } = reviewed;
    const refuse = (problem: Problem, diff = ""): void =>
      void refusals.push({ file: resolve(path), problem, diff });
    // A plan with errors does nothing that could be compared, and fails by itself.
    if (!approved || state === "changes-requested" || hasErrors(plan.problems)) {
      if (state !== "approved" && (state !== "outdated" || !approved))
        refuse(notApproved(reviewed));
      files.push({ path, plan });
      continue;
    }
    const amendment = await compareTexts(approved, { path, plan }, options);
    if (amendment)
      refuse(
        amendedPlan("Undo that, or have the new text approved in `plandiff review`."),
        formatAmendment(amendment),
      );
    else if (state !== "approved") refuse(notApproved(reviewed));
    const isSame = hasSameFences(approved.plan, plan);
    files.push({
      path,
      plan: amendment ? approved.plan : plan,
      approvedAt: amendment || isSame ? approved.approvedAt : undefined,
    });
  }
  return { files, refusals };
}

/** How the present text of a plan differs from an earlier one in what it does to some code. */
export function compareTexts(
  earlier: Pick<PlanText, "plan" | "approvedAt">,
  present: PlanFile,
  options: CodeOptions,
): Promise<Amendment | undefined> {
  return withCode([earlier.plan, present.plan], options, async (tree, repo) => {
    const untraced = [earlier, present].map(({ plan }) => ({ plan, landed: new Set<string>() }));
    const traced = hasSameFences(earlier.plan, present.plan)
      ? undefined
      : await traceAll([{ ...earlier, path: present.path }, present], repo, options.ref);
    const [from, to] = (traced?.plans ?? untraced) as [TracedPlan, TracedPlan];
    return findAmendment(from, to, tree, traced);
  });
}

/** An error for each approved diff that fits the code only at a look-alike of the lines that were approved. */
export async function withLookAlikes(
  file: PlanToVerify,
  outcome: Outcome,
  tree: Tree,
  repo: Repo,
  ref?: string,
): Promise<Problem[]> {
  const traced = await traceAll([file], repo, ref);
  const [own] = traced?.plans ?? [];
  if (!own?.origin || diffsIn(outcome, "conflict").length > 0) return outcome.problems;
  const placement = await placePlan(own, tree, traced);
  const [followed, byText] = [withDiffs(tree, placement, placement.pending), outcome.tree()];
  const document = createDocument(outcome.plan.source, outcome.problems);
  for (const { block, paths } of outcome.results.filter(
    (result) => result.block.type === "diff" && result.state !== "skipped",
  )) {
    const isOverwritten = [...placement.overwritten.keys()].some(
      ({ change }) => change.block === block,
    );
    if (!isOverwritten && (await agree(followed, byText, Object.values(paths)))) continue;
    reportOnBlock(document, block, {
      rule: "conflict",
      message: `Found a diff that fits ${quote(block.file ?? "")} at a look-alike, expected it at the lines that were approved at ${own.origin.commit.slice(0, 7)}`,
      hint: "`plandiff rebase` moves the diff to where those lines are now.",
    });
  }
  return sortedProblems(document);
}

/** Traces plans through the history of a ref. A plain folder, or one with no commit, has none. */
async function traceAll(
  files: readonly PlanToVerify[],
  repo: Repo,
  ref = "HEAD",
): Promise<({ plans: TracedPlan[] } & PlaceOptions) | undefined> {
  const git = await repo.git().catch((error: unknown) => {
    if (!(error instanceof RepoError)) throw error;
  });
  const id = git && (await git.find(ref));
  if (!git || !id) return undefined;
  const renamesSince = async (commit: string) => (await git.commit(id)).renamesSince(commit);
  return { plans: await traceFiles(files, git, id), renamesSince };
}

/** Traces plans on the disk through the history of a commit. */
export async function traceFiles(
  files: readonly PlanToVerify[],
  git: GitRepo,
  commit: string,
): Promise<TracedPlan[]> {
  const texts = files.map((file) => ({
    ...file,
    path: file.path && namesIn(git.root, file.path).at(-1),
  }));
  const past = openPast(git, commit, texts);
  const traced: TracedPlan[] = [];
  for (const text of texts) traced.push(await tracePlan(text, past));
  return traced;
}
