import { basename } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { quote } from "@plandiff/core";
import {
  describeRepository,
  type GitOptions,
  openAtRoot,
  queryGit,
  RepoError,
  type Repository,
} from "@plandiff/repo";
import type { CaptureContext, Change } from "../change.ts";
import { diffCommits } from "../git/read-diff.ts";
import type { RemoteTarget } from "../target.ts";
import { withoutCredentials } from "./address.ts";
import { checkBranchName, fetchBranch, type Tips } from "./branch.ts";
import { openCache } from "./cache.ts";
import { connect } from "./connection.ts";
import { linksOn } from "./links.ts";
import { type Remote, readSettings, remotesIn } from "./remotes.ts";

/** The delays before each retry, for when a push lands between two requests. */
const retryDelaysMs = [250, 1000];

/**
 * Compares a remote branch or pull request with its merge base. The local repository is only read.
 */
export async function remoteChange(target: RemoteTarget, context: CaptureContext): Promise<Change> {
  checkTarget(target);
  const repository = await openAtRoot(target.repo, context.signal);
  const root = repository.folder;
  const settings = await readSettings(repository);
  const remote = pickRemote(remotesIn(settings), target.remote);
  const cache = await openCache(repository, remote.fetchUrl, target.cacheDir);
  const connection = await connect(repository, settings, remote, cache);

  const fetched = await retryIfMoved(async () => {
    if (target.kind === "branch") {
      return { kind: target.kind, ...(await fetchBranch(connection, target.branch, target.base)) };
    }
    const { fetchPullRequest } = await import("./pull-request.ts");
    const pull = await fetchPullRequest(repository, connection, target.number);
    return { kind: target.kind, ...pull };
  });
  const { headRef: branch, headTip: head } = fetched;
  const base = await findMergeBase(cache, fetched);
  return {
    target: { ...fetched, remote: remote.name, mergeBase: base },
    repository: { name: basename(root), root, branch, base, head },
    links: linksOn(remote, head, base),
    ...(await diffCommits(await describeRepository(cache), { base, head }, context)),
  };
}

/** The repository that has the commits which were fetched from a remote. It fetches nothing. */
export async function openRemoteCache(
  root: string,
  remote: string,
  cacheDir?: string,
): Promise<Repository> {
  const repository = await openAtRoot(root);
  const { fetchUrl } = pickRemote(remotesIn(await readSettings(repository)), remote);
  return describeRepository(await openCache(repository, fetchUrl, cacheDir));
}

function checkTarget(target: RemoteTarget): void {
  if (target.kind === "branch") {
    checkBranchName(target.branch);
    if (target.base !== undefined) checkBranchName(target.base);
  } else if (!Number.isSafeInteger(target.number) || target.number < 1) {
    const given = quote(String(target.number));
    throw new RepoError(`${given} is not the number of a pull request`, "no-pr");
  }
}

/** Finds a remote by name. The default is the only remote, or else `origin`. */
function pickRemote(remotes: readonly Remote[], name: string | undefined): Remote {
  const fallback = remotes.length === 1 ? remotes[0]?.name : undefined;
  const wanted = name ?? fallback ?? "origin";
  const remote = remotes.find((candidate) => candidate.name === wanted);
  if (remote) return remote;
  const names = remotes.map((candidate) => quote(candidate.name)).join(", ");
  const hint = names ? `Pick one with --remote: ${names}.` : "Add one with `git remote add`.";
  const cause = `the repository has no remote ${quote(withoutCredentials(wanted))}`;
  throw new RepoError(`${cause}. ${hint}`, "no-remote");
}

async function retryIfMoved<Result>(attempt: () => Promise<Result>): Promise<Result> {
  for (const delay of retryDelaysMs) {
    try {
      return await attempt();
    } catch (error) {
      if (!(error instanceof RepoError && error.code === "remote-moved")) throw error;
      await sleep(delay);
    }
  }
  return attempt();
}

async function findMergeBase(cache: GitOptions, tips: Tips): Promise<string> {
  const base = await queryGit(cache, ["merge-base", tips.baseTip, tips.headTip]);
  if (base) return base;
  const cause = `${quote(tips.headRef)} and ${quote(tips.baseRef)} have no history in common`;
  const hint = "Name another base, with --branch and --base.";
  throw new RepoError(`${cause}. ${hint}`, "no-merge-base");
}
