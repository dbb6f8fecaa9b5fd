import { createTree, foldersOf, type Tree } from "@plandiff/core";
import type { Blobs } from "./blobs.ts";
import { type Item, type Listing, readItem } from "./listing.ts";
import { type GitOptions, runGit, splitRecords } from "./run-git.ts";

/** A commit and all its first parents. A commit's age is how many of them are newer. */
export interface History {
  /** The commits' ids, by age. */
  ids: readonly string[];
  /** The files of a commit. Only the paths that the history was opened for are as they were then. */
  treeAt(age: number): Tree;
  /** The ages of the commits that changed any of some paths, newest first. */
  changesTo(paths: Iterable<string>): number[];
  /** Whether the clone is shallow, so that older commits may be missing. */
  isCutShort: boolean;
}

/** For each path, what it held before each commit that changed it, newest first. */
export type Log = Map<string, { age: number; before?: Item }[]>;

const logFlags = [
  ...["--first-parent", "--diff-merges=first-parent", "--sparse", "--root", "--raw", "-z"],
  ...["--format=%H", "--no-abbrev", "--no-renames", "--no-follow", "--no-relative"],
  ...["--no-show-signature", "--no-color", "--stdin"],
];

/** Reads every change to some paths from the top of a repository, in one git process. */
export async function readLog(
  git: GitOptions,
  newest: string,
  paths: readonly string[],
): Promise<{ ids: string[]; log: Log }> {
  const input = Buffer.from(`${[newest, "--", ...paths].join("\n")}\n`);
  const literal = { ...git, env: { ...git.env, GIT_LITERAL_PATHSPECS: "1" } };
  const records = splitRecords(await runGit(literal, ["log", ...logFlags], input));
  const ids: string[] = [];
  const log: Log = new Map();
  for (let at = 0; at < records.length; at++) {
    const record = records[at]?.trim() ?? "";
    if (!record.startsWith(":")) {
      ids.push(record);
      continue;
    }
    const [mode = "", , id = ""] = record.slice(1).split(" ");
    const path = records[++at] ?? "";
    const changes = log.get(path) ?? [];
    changes.push({ age: ids.length - 1, before: mode === "000000" ? undefined : { mode, id } });
    log.set(path, changes);
  }
  return { ids, log };
}

/** Goes back from the newest commit's files by undoing the changes in a log. */
export function travel(
  blobs: Blobs,
  { listing: newest, read }: Tree & { listing: Listing },
  log: Log,
): Pick<History, "treeAt" | "changesTo"> {
  const pathsBelow = new Map<string, string[]>();
  for (const path of new Set([...newest.keys(), ...log.keys()])) {
    for (const folder of foldersOf([path])) {
      const below = pathsBelow.get(folder) ?? [];
      below.push(path);
      pathsBelow.set(folder, below);
    }
  }
  return {
    treeAt(age) {
      const itemAt = (path: string): Item | undefined => {
        const change = log.get(path)?.findLast((each) => each.age < age);
        return change ? change.before : newest.get(path);
      };
      return createTree(async (path) => {
        const item = itemAt(path);
        // The newest commit's tree keeps what it has read.
        if (item) return item === newest.get(path) ? read(path) : readItem(blobs, item, path);
        return { type: pathsBelow.get(path)?.some(itemAt) ? "folder" : "missing" };
      });
    },
    changesTo(paths) {
      const ages = [...paths].flatMap((path) => log.get(path) ?? []).map(({ age }) => age);
      return [...new Set(ages)].sort((a, b) => a - b);
    },
  };
}
