import type { FileDiff, Side, Snapshot, SnapshotFile } from "@plandiff/core";
import { type Surroundings, splitLines, surrounds } from "@plandiff/diff";

/** Reads one side of a changed file, as it was captured. */
export type ReadSide = (path: string, side: Side) => Promise<Buffer | undefined>;

const maxFileBytes = 4 * 1024 * 1024;
const maxTotalBytes = 128 * 1024 * 1024;

/**
 * The new side of each file whose diff may leave lines out. It is read during the capture, since
 * afterwards the file may have moved on from its diff. No request can make the server read a file.
 */
export class FileTexts {
  /** By patch, which names the file and its content. A file that is too large has an empty entry. */
  #texts = new Map<string, Buffer | undefined>();

  /** Reads the files that are new to this snapshot, and forgets those that have left. */
  async update({ files }: Snapshot, read: ReadSide): Promise<void> {
    const texts = new Map<string, Buffer | undefined>();
    let total = 0;
    for (const { path, patch } of files.filter(mayHaveGaps)) {
      // Context is a convenience, so a file that cannot be read must not fail the capture.
      const text = this.#texts.has(patch)
        ? this.#texts.get(patch)
        : await read(path, "new").catch(() => undefined);
      const fits = text && text.length <= Math.min(maxFileBytes, maxTotalBytes - total);
      if (fits) total += text.length;
      texts.set(patch, fits ? text : undefined);
    }
    this.#texts = texts;
  }

  /** The lines around a file's diff, if they are known. */
  around({ patch, encoding }: SnapshotFile, diff: FileDiff): Surroundings | undefined {
    const text = this.#texts.get(patch)?.toString(encoding);
    if (text === undefined) return undefined;
    // With no lines, the start names the line before the hunk.
    const starts = diff.hunks.map(({ header }) =>
      header ? header.newStart - Math.min(1, header.newCount) : -1,
    );
    const found: Surroundings = { side: "new", lines: splitLines(text), starts };
    return surrounds(found, diff) ? found : undefined;
  }
}

function mayHaveGaps({ status, added, removed }: SnapshotFile): boolean {
  return ["modified", "renamed", "copied"].includes(status) && added + removed > 0;
}
