import type { FileStatus } from "./file-diff.ts";
import { plural } from "./wording.ts";

/** What was compared. Refs are as the caller wrote them, and tips are where a remote had them. */
export type SnapshotTarget =
  | { kind: "worktree" }
  | { kind: "base-worktree"; baseRef: string }
  | { kind: "commits"; baseRef: string; headRef: string }
  | ({ kind: "branch" } & RemoteComparison)
  | ({ kind: "pr"; number: number; title: string; url: string } & RemoteComparison)
  | { kind: "folders"; baseline: string; final: string }
  | { kind: "patch" };

interface RemoteComparison {
  remote: string;
  baseRef: string;
  headRef: string;
  baseTip: string;
  headTip: string;
  mergeBase: string;
}

/** The repository that a change is from. */
export interface SnapshotRepository {
  /** The name of its folder. */
  name: string;
  root: string;
  /** Absent on a detached HEAD. */
  branch?: string;
  /** The exact commit before the change, or `null` before the first commit. */
  base: string | null;
  /** The exact commit after it, or `WORKTREE` for a live tree. */
  head: string;
}

/** One changed file. */
export interface SnapshotFile {
  /** For a deleted file, the path that it had. */
  path: string;
  /** For a renamed or copied file. */
  oldPath?: string;
  /** A change of type, such as a file that becomes a link, is a deletion and an addition in `patch`. */
  status: FileStatus | "type-changed";
  oldMode?: string;
  newMode?: string;
  added: number;
  removed: number;
  binary: boolean;
  /** All of the file's diff, as git writes it. */
  patch: string;
  /** Present where the patch is not UTF-8. Each of its characters then stands for one byte. */
  encoding?: "latin1";
  /** The first few changed lines, with their markers. */
  snippet: string;
}

/** The size of a change. */
export interface ChangeSummary {
  files: number;
  added: number;
  removed: number;
  /** As git words it: `3 files changed, 78 insertions(+), 34 deletions(-)`. */
  text: string;
}

/** A change at one moment, as plain JSON. */
export interface Snapshot {
  schemaVersion: 1;
  /** A SHA-256 of all the rest, except `generatedAt`. */
  contentHash: string;
  generatedAt: string;
  target: SnapshotTarget;
  /** For the targets that use git. */
  repository?: SnapshotRepository;
  /** Pages of the host, for commits that are known to be on it. */
  links: { source?: string; compare?: string };
  summary: ChangeSummary;
  files: SnapshotFile[];
}

/** Adds up some files' counts. */
export function summarize(files: readonly { added: number; removed: number }[]): ChangeSummary {
  const added = files.reduce((sum, file) => sum + file.added, 0);
  const removed = files.reduce((sum, file) => sum + file.removed, 0);
  const parts = [`${plural(files.length, "file")} changed`];
  if (files.length > 0) {
    // Git leaves out a zero, unless both are zero.
    if (added > 0 || removed === 0) parts.push(`${plural(added, "insertion")}(+)`);
    if (removed > 0 || added === 0) parts.push(`${plural(removed, "deletion")}(-)`);
  }
  return { files: files.length, added, removed, text: parts.join(", ") };
}

/** What a change is, in a few words. */
export function titleOf({ target, repository }: Snapshot): string {
  switch (target.kind) {
    case "worktree":
      return `Uncommitted changes in ${repository?.name}`;
    case "base-worktree":
      return `Changes since ${target.baseRef}`;
    case "commits":
      return `Changes from ${target.baseRef} to ${target.headRef}`;
    case "branch":
      return `Changes on ${target.headRef}`;
    case "pr":
      return `${target.title} (#${target.number})`;
    case "folders":
      return `Changes in ${target.final.replace(/.*[/\\](?=.)/s, "")}`;
    case "patch":
      return "Changes from a patch";
  }
}

/**
 * The paths of the files that pass a test. A series of patches can change such a file under an
 * earlier or a later name, so its renames and copies are followed.
 */
export function matchingPaths(
  files: readonly SnapshotFile[],
  test: (file: SnapshotFile) => boolean,
): Set<string> {
  const paths = new Set<string>();
  for (const file of files) {
    if (test(file) || paths.has(file.oldPath ?? file.path)) paths.add(file.path);
  }
  for (const { path, oldPath = path, status } of files.toReversed()) {
    if (status === "renamed" && paths.has(path)) paths.add(oldPath);
  }
  return paths;
}
