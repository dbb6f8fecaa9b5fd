import { quote } from "@plandiff/core";
import { type GitOptions, RepoError, runGit } from "@plandiff/repo";
import { branchRef, checkBranchName, type Tips } from "./branch.ts";
import type { Connection } from "./connection.ts";
import { type PullRequest, viewPullRequest } from "./gh.ts";

/** Fetches a pull request, once `gh` and the remote agree on its head. */
export async function fetchPullRequest(
  repository: GitOptions,
  connection: Connection,
  number: number,
): Promise<Tips & { number: number; title: string; url: string }> {
  const pull = await viewPullRequest(repository, connection.remote, number);
  const { title, url, baseRefName: baseRef, headRefName: headRef, headRefOid: headTip } = pull;
  checkBranchName(baseRef);
  const name = quote(connection.remote.name);
  const ref = `refs/pull/${number}/head`;
  const { tips } = await connection.list([ref, branchRef(baseRef)]);
  const found = tips.get(ref);
  if (!found) {
    const hint = "Pick the --remote that the pull request was opened against.";
    throw new RepoError(`${name} has no ${ref}. ${hint}`, "no-pr");
  }
  if (found !== headTip) {
    const cause = `gh has pull request ${number} at ${headTip}, but ${name} has it at ${found}`;
    throw new RepoError(`${cause}. If it is being pushed to, try again.`, "remote-moved");
  }
  const baseTip = await fetchWithBase(connection, pull, tips.get(branchRef(baseRef)));
  return { number, title, url, baseRef, headRef, baseTip, headTip };
}

/**
 * Fetches the head, and returns the commit to compare it with. After a merge, the base branch may
 * contain the head, so the base is the commit that the branch was at before the merge.
 */
async function fetchWithBase(
  { remote, cache, fetch }: Connection,
  { state, baseRefName, baseRefOid, headRefOid: head, mergeCommit }: PullRequest,
  branchTip: string | undefined,
): Promise<string> {
  const merge = mergeCommit?.oid;
  const base = state === "OPEN" ? (branchTip ?? baseRefOid) : (baseRefOid ?? merge ?? branchTip);
  if (!base) {
    const cause = `${quote(remote.name)} no longer has the base branch ${quote(baseRefName)}`;
    throw new RepoError(`${cause}. Update gh: 2.63 and later tell where it was.`, "no-branch");
  }
  await fetch([base, head]);
  if (state !== "MERGED") return base;
  const git = async (...args: string[]): Promise<string> =>
    String(await runGit(cache, args)).trim();
  if (base !== merge && (await git("rev-list", "-1", head, `^${base}`))) return base;
  if (merge && merge !== head) {
    await fetch([merge]);
    return git("rev-parse", "--verify", `${merge}^`);
  }
  const cause = "the pull request was merged by a fast-forward, and gh does not say from where";
  throw new RepoError(`${cause}. Update gh, or use --base and --head.`, "no-merge-base");
}
