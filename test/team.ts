import { rmSync } from "node:fs";
import { join } from "node:path";
import { commit, git, write } from "./cli/verify-setup.ts";

/** The ways in which a pull request reaches the base branch. */
export const histories = ["merge", "squash", "rebase"] as const;

/** The files that one commit writes. One of `null` is deleted. */
export type Files = Record<string, string | null>;

/** Writes and deletes files in the working tree. */
export function change(repo: string, files: Files) {
  for (const [path, text] of Object.entries(files)) {
    if (text === null) rmSync(join(repo, path));
    else write(repo, { [path]: text });
  }
}

/** The id of the commit that is checked out. */
export const head = (repo: string) => git(repo, ["rev-parse", "HEAD"]).trim();

/** Makes a branch of some commits, and gives its tip. A function gets the commit before its own. */
export function branch(repo: string, from: string, commits: (Files | ((id: string) => Files))[]) {
  git(repo, ["checkout", "--force", "--detach", from]);
  for (const files of commits) {
    change(repo, typeof files === "function" ? files(head(repo)) : files);
    commit(repo);
  }
  return head(repo);
}

/** Brings a branch onto a base as GitHub's three buttons do, and gives the new base. */
export function merge(repo: string, history: string, base: string, tip: string) {
  if (history === "rebase") git(repo, ["rebase", "--force-rebase", base, tip]);
  else {
    git(repo, ["checkout", "--force", "--detach", base]);
    git(repo, ["merge", history === "merge" ? "--no-ff" : "--squash", "-m", "Merge", tip]);
    if (history === "squash") git(repo, ["commit", "--allow-empty", "-m", "Squash"]);
  }
  return head(repo);
}

/** A review file with some verdicts, oldest first. */
export function reviewFile(
  ...verdicts: { text: string; base?: string; author?: string; verdict?: string }[]
) {
  return JSON.stringify({
    schemaVersion: 1,
    threads: [],
    verdicts: verdicts.map(({ text, base = null, author = "Ann", verdict = "approved" }, n) => ({
      ...{ id: `v${n}`, time: new Date(n * 1000).toISOString(), comment: "" },
      ...{ author, verdict, base, text: text.split("\n") },
    })),
  });
}
