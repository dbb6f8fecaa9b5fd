import { type GitOptions, runGit, splitRecords } from "./run-git.ts";

/** The new path of each file that a `diff-tree` or `diff-index` command finds to be renamed. */
export async function findRenames(
  git: GitOptions,
  command: readonly string[],
): Promise<Map<string, string>> {
  const flags = ["--find-renames", "--diff-filter=R", "--name-status", "-z"];
  const records = splitRecords(await runGit(git, [...command, ...flags, "--"]));
  const renames = new Map<string, string>();
  for (let at = 0; at < records.length; at += 3) {
    renames.set(records[at + 1] ?? "", records[at + 2] ?? "");
  }
  return renames;
}
