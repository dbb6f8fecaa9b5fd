import { posix } from "node:path";
import { blobId } from "./file-patch.ts";
import type { Blob, FileChange } from "./walk.ts";
import { yieldToEventLoop } from "./yield-to-event-loop.ts";

/** Pairs added and deleted files of equal content and mode as renames, preferring equal names. */
export async function joinRenames(
  changes: FileChange[],
  signal?: AbortSignal,
): Promise<FileChange[]> {
  // Two empty files are equal, but that is no evidence of a rename.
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
      await yieldToEventLoop(signal);
    }
    for (const change of added.filter(({ old }) => !old)) {
      const next = change.next as Blob;
      const source = sources.get(keyOf(next))?.pop();
      if (source?.old?.content.equals(next.content)) {
        change.old = source.old;
        moved.add(source);
      }
      await yieldToEventLoop(signal);
    }
  }
  return changes.filter((change) => !moved.has(change));
}
