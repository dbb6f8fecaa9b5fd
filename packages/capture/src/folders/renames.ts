import { posix } from "node:path";
import { blobId } from "./file-patch.ts";
import type { Pause } from "./pace.ts";
import type { Blob, FileChange } from "./walk.ts";

/** Joins each added file to a deleted one with the same bytes and mode, of the same name if any. */
export async function joinRenames(changes: FileChange[], pause: Pause): Promise<FileChange[]> {
  // That two files are empty says nothing of where one came from.
  const canMove = (blob?: Blob, other?: Blob): boolean =>
    !!blob && !other && blob.mode !== "120000" && blob.content.length > 0;
  const deleted = changes.filter(({ old, next }) => canMove(old, next)).reverse();
  const added = changes.filter(({ old, next }) => canMove(next, old));
  const moved = new Set<FileChange>();
  if (deleted.length === 0 || added.length === 0) return changes;

  for (const byName of [true, false]) {
    const keyOf = (blob: Blob): string =>
      `${blob.mode} ${blobId(blob)} ${byName ? posix.basename(blob.path) : ""}`;
    const sources = new Map<string, FileChange[]>();
    for (const change of deleted.filter((change) => !moved.has(change))) {
      const key = keyOf(change.old as Blob);
      if (!sources.get(key)?.push(change)) sources.set(key, [change]);
      await pause();
    }
    for (const change of added.filter(({ old }) => !old)) {
      const next = change.next as Blob;
      const source = sources.get(keyOf(next))?.pop();
      if (source?.old?.content.equals(next.content)) {
        change.old = source.old;
        moved.add(source);
      }
      await pause();
    }
  }
  return changes.filter((change) => !moved.has(change));
}
