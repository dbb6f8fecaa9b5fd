import type { Problem, Tree } from "@plandiff/core";
import { originOfFile } from "@plandiff/gate";
import { entryMatches, listEntries } from "@plandiff/plan";
import type { Repo } from "@plandiff/repo";
import { UsageError } from "@plandiff/system";
import { diffsIn, follow, type Outcome, stepsIn } from "@plandiff/verify";

/**
 * Adds a hint to the first conflict of a plan that fitted an earlier commit. It names `rebase` only
 * if the plan's lines can be followed into `tree`.
 */
export async function withOriginHint(
  path: string | undefined,
  outcome: Outcome,
  tree: Tree,
  repo: Repo,
  ref?: string,
): Promise<Problem[]> {
  const { plan, problems } = outcome;
  const [first] = diffsIn(outcome, "conflict");
  const blamed =
    first &&
    problems.find(({ rule, place }) => rule === "conflict" && place.start.line >= first.block.line);
  if (!blamed) return problems;
  try {
    const git = await repo.git();
    const origin = await originOfFile({ path, plan }, git, ref);
    if (typeof origin !== "object") return problems;
    const renames = async () =>
      (await git.commit(await git.resolve(ref ?? "HEAD"))).renamesSince(origin.commit);
    const files = await follow(origin.outcome.weaves(), tree, { renames });
    const commit = origin.commit.slice(0, 7);
    const advice = files.some((file) => stepsIn(file, "overwritten").length > 0)
      ? `The plan was pending at commit ${commit}, and its lines have changed since. If that is its own work, \`plandiff draft --update\` with \`--base ${commit}\` writes it into the plan.`
      : `The plan was pending at commit ${commit}, so \`plandiff rebase\` may bring it up to date.`;
    const hint = blamed.hint ? `${blamed.hint} ${advice}` : advice;
    return problems.map((problem) => (problem === blamed ? { ...problem, hint } : problem));
  } catch (error) {
    // Without a history or a review file that can be read, there is only no hint.
    if (!(error instanceof UsageError)) throw error;
    return problems;
  }
}

/** Adds a hint to each conflict of a diff in a listed file, where the lines around it may change. */
export function withListHints({ plan, problems, results }: Outcome): Problem[] {
  const entries = listEntries(plan);
  const listed = diffsIn({ results }, "conflict").filter(({ paths }) =>
    entries.some((entry) => entryMatches(entry, paths.new ?? "")),
  );
  const advice =
    "The file is also listed. If the work has changed the lines around this diff, only `--since` can check it.";
  return problems.map((problem) => {
    const { line } = problem.place.start;
    const isListed = listed.some(({ block }) => block.line <= line && line <= block.endLine);
    if (problem.rule !== "conflict" || !isListed) return problem;
    return { ...problem, hint: problem.hint ? `${problem.hint} ${advice}` : advice };
  });
}
