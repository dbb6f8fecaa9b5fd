import { queryGit, runGit, splitRecords } from "./run-git.ts";

/** A branch that the checkout has left, at the commit where it was. Without a name, HEAD was detached. */
export interface LeftBranch {
  name?: string;
  /** Absent if the branch was renamed. */
  commit?: string;
}

/**
 * The branches that the checkout came here from without moving to another commit, as `git switch -c`
 * and `git branch -m` do, latest first.
 */
export async function branchesLeftInPlace(folder: string): Promise<LeftBranch[]> {
  const args = ["log", "--walk-reflogs", "--max-count=1000", "--format=%H %gs", "HEAD", "--"];
  // There is no log before the first commit.
  const entries = (await queryGit({ folder }, args).catch(() => ""))?.split("\n") ?? [];
  const left: LeftBranch[] = [];
  for (const [index, entry] of entries.entries()) {
    const [, renamed] = /^\w+ Branch: renamed refs\/heads\/(\S+)/i.exec(entry) ?? [];
    if (renamed) left.push({ name: renamed });
    const [, commit, from] = /^(\w+) checkout: moving from (\S+)/.exec(entry) ?? [];
    if (!commit || !from) continue;
    if (!entries[index + 1]?.startsWith(commit)) break;
    left.push({ name: from === commit ? undefined : from, commit });
  }
  return left;
}

/** The ids of the contents that the commits after `from`, up to `to`, gave each path that they touched. */
export async function contentsCommitted(
  folder: string,
  from: string | null,
  to: string,
): Promise<Map<string, string[]>> {
  const flags = ["--raw", "-z", "--root", "--no-abbrev", "--no-renames", "--format="];
  const range = from === null ? to : `${from}..${to}`;
  const records = splitRecords(
    await runGit({ folder }, ["log", ...flags, "--end-of-options", range, "--"]),
  );
  const contents = new Map<string, string[]>();
  for (let at = 0; at < records.length; at += 2) {
    const [id = "", path = ""] = [records[at]?.split(" ")[3], records[at + 1]];
    contents.set(path, [...(contents.get(path) ?? []), id]);
  }
  return contents;
}
