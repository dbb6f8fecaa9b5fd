import type { ReadEntry } from "@plandiff/core";
import { openBlobs } from "./blobs.ts";
import { findRenames } from "./renames.ts";
import type { Repository } from "./repository.ts";
import { runGit, splitRecords } from "./run-git.ts";
import { type Listing, parseListing, submoduleMode } from "./version.ts";

/** A commit whose files can be read. */
export interface PastCommit {
  id: string;
  read: ReadEntry;
  /** The new path of each file that was renamed between this commit and the newest one. */
  renames(): Promise<ReadonlyMap<string, string>>;
}

/** A commit and its first parents, up to a limit. */
export interface History {
  /** For each state that some files have been in, the newest commit that has it, newest first. */
  versionsOf(paths: readonly string[]): PastCommit[];
  /** Whether older commits are missing only because the clone is shallow. */
  isCutShort: boolean;
  /** Ends its git process. */
  close(): Promise<void>;
}

type Item = ReturnType<Listing["get"]>;

/** What a path held before the commit that is `age` commits older than the newest. */
interface Replaced {
  age: number;
  item: Item;
}

/** Opens the history of a commit, given by its id. It takes three git processes, whatever is read. */
export async function openHistory(
  repository: Repository,
  newest: string,
  maxCommits: number,
): Promise<History> {
  const [tree, log] = await Promise.all([
    runGit(repository, ["ls-tree", "-r", "-z", newest]),
    runGit(repository, ["log", ...logFlags, `--max-count=${maxCommits}`, newest, "--"]),
  ]);
  const listing = parseListing(splitRecords(tree));
  const { ids, replaced } = parseLog(splitRecords(log));
  const pathsBelow = groupByFolder(new Set([...listing.keys(), ...replaced.keys()]));
  const blobs = openBlobs(repository);

  const commitAt = (age: number, id: string): PastCommit => {
    const itemAt = (path: string): Item => {
      const change = replaced.get(path)?.findLast((each) => each.age < age);
      return change ? change.item : listing.get(path);
    };
    const read: ReadEntry = async (path) => {
      const item = itemAt(path);
      if (!item) return { type: pathsBelow.get(path)?.some(itemAt) ? "folder" : "missing" };
      if (item.mode === submoduleMode) return { type: "submodule" };
      const bytes = await blobs.read(item.id, path);
      return { type: item.mode === "120000" ? "link" : "file", bytes, mode: item.mode };
    };
    return { id, read, renames: () => findRenames(repository, ["diff-tree", "-r", id, newest]) };
  };
  return {
    versionsOf(paths) {
      const parents = paths.flatMap((path) => replaced.get(path) ?? []).map(({ age }) => age + 1);
      const ages = [...new Set([0, ...parents])].sort((a, b) => a - b);
      return ages.flatMap((age) => (ids[age] ? commitAt(age, ids[age]) : []));
    },
    isCutShort: repository.isShallow && ids.length < maxCommits,
    close: blobs.close,
  };
}

const logFlags = [
  ...["--first-parent", "--diff-merges=first-parent", "--raw", "--relative", "-z"],
  ...["--format=%H", "--no-abbrev", "--no-renames", "--no-show-signature", "--no-color"],
];

function parseLog(records: string[]): { ids: string[]; replaced: Map<string, Replaced[]> } {
  const ids: string[] = [];
  const replaced = new Map<string, Replaced[]>();
  for (let at = 0; at < records.length; at++) {
    const record = records[at]?.trim() ?? "";
    if (!record.startsWith(":")) {
      ids.push(record);
      continue;
    }
    const [mode = "", , id = ""] = record.slice(1).split(" ");
    const item = mode === "000000" ? undefined : { mode, id };
    append(replaced, records[++at] ?? "", { age: ids.length - 1, item });
  }
  return { ids, replaced };
}

function groupByFolder(paths: Iterable<string>): Map<string, string[]> {
  const below = new Map<string, string[]>();
  for (const path of paths) {
    for (const { index } of path.matchAll(/\//g)) append(below, path.slice(0, index), path);
  }
  return below;
}

function append<Value>(lists: Map<string, Value[]>, key: string, value: Value): void {
  const list = lists.get(key) ?? [];
  list.push(value);
  lists.set(key, list);
}
