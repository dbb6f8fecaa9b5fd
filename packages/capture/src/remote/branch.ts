import { quote } from "@plandiff/core";
import { RepoError } from "@plandiff/repo";
import type { Connection } from "./connection.ts";

/** Two branches and their latest commits, which have been fetched into the cache. */
export interface Tips {
  baseRef: string;
  headRef: string;
  baseTip: string;
  headTip: string;
}

// The rules of `git check-ref-format --branch`.
const notABranch = /^[-/]|^@?$|[\0- \x7f~^:?*[\\]|\.\.|@\{|\/\/|(?:^|\/)\.|\.lock(?:\/|$)|[/.]$/;

/** Throws for a name that git could take for an option, a pattern, a refspec or a revision. */
export function checkBranchName(name: string): void {
  if (!notABranch.test(name)) return;
  const cause = name.startsWith("-") ? "looks like an option" : "is not the name of a branch";
  throw new RepoError(`${quote(name)} ${cause}. Name a branch of the remote.`, "unknown-ref");
}

/** Fetches a branch and its base, which is by default the remote's default branch. */
export async function fetchBranch(
  connection: Connection,
  branch: string,
  base: string | undefined,
): Promise<Tips> {
  const { name } = connection.remote;
  // A name is tried as it is first, and then without an `origin/` or `refs/heads/` prefix.
  const candidates = (given: string): string[] => [
    given,
    ...[`${name}/`, "refs/heads/"]
      .filter((prefix) => given.startsWith(prefix))
      .map((prefix) => given.slice(prefix.length)),
  ];
  const names = [branch, base ?? branch].flatMap(candidates);
  const { tips, defaultBranch } = await connection.list(["HEAD", ...names.map(branchRef)]);
  const find = (given: string): [ref: string, tip: string] => {
    for (const candidate of candidates(given)) {
      const tip = tips.get(branchRef(candidate));
      if (tip) return [candidate, tip];
    }
    const cause = `${quote(name)} has no branch ${quote(given)}`;
    throw new RepoError(`${cause}. Check the name, or push the branch.`, "no-branch");
  };

  const [headRef, headTip] = find(branch);
  const [baseRef, baseTip] = base === undefined ? [defaultBranch, tips.get("HEAD")] : find(base);
  if (!baseRef || !baseTip) {
    throw new RepoError(`${quote(name)} has no default branch. Name one with --base.`, "no-branch");
  }
  await connection.fetch([baseTip, headTip]);
  return { baseRef, headRef, baseTip, headTip };
}

/** The full name of a branch. */
export function branchRef(name: string): string {
  return `refs/heads/${name}`;
}
