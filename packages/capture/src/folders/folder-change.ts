import { isUtf8 } from "node:buffer";
import { resolve } from "node:path";
import { CaptureError } from "../capture-error.ts";
import type { Change, Context } from "../change.ts";
import { fromBytes } from "../from-bytes.ts";
import { maxBytes, overMaxBytes } from "../limits.ts";
import { realFolder } from "../read-folder.ts";
import type { FolderTarget } from "../target.ts";
import { type Entry, entryAt } from "./entries.ts";
import { filePatch, pathOf } from "./file-patch.ts";
import { ignoreTests, reservedPaths } from "./left-out.ts";
import { boundedNotes, type Note } from "./notes.ts";
import { type Pause, pace } from "./pace.ts";
import { joinRenames } from "./renames.ts";
import { type Blob, compareFolders, type FileChange } from "./walk.ts";

/** Compares two folders byte for byte, with no git and no other process. */
export async function folderChange(target: FolderTarget, context: Context): Promise<Change> {
  const pause = pace(context.signal);
  await pause();
  const [baseline, final] = [await openRoot(target.baseline), await openRoot(target.final)];
  if (baseline === final) {
    const message = `the baseline and the final folder are both ${final}, so nothing can differ`;
    context.note({ severity: "warning", code: "same-folder", message });
  }

  const { note, finish } = boundedNotes(context);
  const changes: FileChange[] = [];
  const top = (root: string): Entry => entryAt(Buffer.from(root).toString("latin1"), "");
  try {
    await compareFolders([top(baseline), top(final)], "", {
      reserved: await reservedPaths([baseline, final], context.omit),
      ignoreTest: ignoreTests(target.ignore ?? []),
      note,
      pause,
      found: (change) => void changes.push(change),
    });
    for (const change of changes) noteName(pathOf(change), note);
    const contents = {
      old: byShownPath(changes.map(({ old }) => old)),
      new: byShownPath(changes.map(({ next }) => next)),
    };
    return {
      target: { kind: "folders", baseline: resolve(target.baseline), final: resolve(target.final) },
      links: {},
      patch: await writePatch(await joinRenames(changes, pause), note, pause),
      read: async (path, side) => contents[side].get(path),
      close: async () => {},
    };
  } finally {
    finish();
  }
}

function openRoot(folder: string): Promise<string> {
  return realFolder(folder).catch((error: unknown) => {
    throw error instanceof CaptureError ? new CaptureError(error.message, error.code, ".") : error;
  });
}

async function writePatch(changes: FileChange[], note: Note, pause: Pause): Promise<Buffer> {
  const sections: Buffer[][] = [];
  let size = 0;
  for (const change of changes.sort((a, b) => (pathOf(a) < pathOf(b) ? -1 : 1))) {
    const section = await filePatch(change, note, pause);
    for (const part of section) size += part.length;
    if (size > maxBytes) {
      const path = fromBytes(pathOf(change));
      throw new CaptureError(`with ${path}, the patch is ${overMaxBytes}`, "too-large", path);
    }
    sections.push(section);
    await pause();
  }
  return Buffer.concat(sections.flat());
}

/** Names that some file system takes for `.git`. */
const likeGitFolder = /(?:^|[/\\])(?:\.git|git~1)[. ]*(?:$|[/\\:])/i;

function noteName(path: string, note: Note): void {
  if (!isUtf8(Buffer.from(path, "latin1"))) {
    note(
      "name-encoding",
      path,
      "is not UTF-8: the patch has its bytes, and all else reads them as Latin-1",
    );
  }
  if (likeGitFolder.test(path)) {
    note("reserved-name", path, "is in the patch, but `git apply` refuses a name so like .git");
  }
}

function byShownPath(blobs: readonly (Blob | undefined)[]): Map<string, Buffer> {
  const contents = new Map<string, Buffer>();
  for (const blob of blobs) {
    if (!blob) continue;
    const path = fromBytes(blob.path);
    if (contents.has(path)) {
      const message = `cannot tell two files apart: both are named ${path}, in UTF-8 and in Latin-1`;
      throw new CaptureError(message, "name-encoding", path);
    }
    contents.set(path, blob.content);
  }
  return contents;
}
