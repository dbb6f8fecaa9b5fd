import { isUtf8 } from "node:buffer";
import { resolve } from "node:path";
import {
  fromByteString,
  maxBytes,
  overMaxBytes,
  RepoError,
  realFolder,
  toByteString,
} from "@plandiff/repo";
import type { CaptureContext, Change } from "../change.ts";
import { createPathReporter, type ReportPath } from "../diagnostics.ts";
import type { FolderTarget } from "../target.ts";
import { type Entry, entryAt } from "./entries.ts";
import { filePatch, pathOf } from "./file-patch.ts";
import { joinRenames } from "./renames.ts";
import { ignoreMatchers, reservedPaths } from "./skipped-paths.ts";
import { type Blob, compareFolders, type FileChange } from "./walk.ts";
import { yieldToEventLoop } from "./yield-to-event-loop.ts";

/** Compares two folders byte for byte, with no git and no other process. */
export async function folderChange(target: FolderTarget, context: CaptureContext): Promise<Change> {
  const { signal } = context;
  await yieldToEventLoop(signal);
  const [baseline, final] = [await openRoot(target.baseline), await openRoot(target.final)];
  if (baseline === final) {
    const message = `the baseline and the final folder are both ${final}, so nothing can differ`;
    context.report({ severity: "warning", code: "same-folder", message });
  }

  const { report, finish } = createPathReporter(context);
  const changes: FileChange[] = [];
  const top = (root: string): Entry => entryAt(toByteString(root), "");
  try {
    await compareFolders([top(baseline), top(final)], "", {
      reserved: reservedPaths([baseline, final], context.omit),
      ignoreMatcher: ignoreMatchers(target.ignore ?? []),
      report,
      signal,
      found: (change) => void changes.push(change),
    });
    for (const change of changes) reportOddName(pathOf(change), report);
    const contents = {
      old: byShownPath(changes.map(({ old }) => old)),
      new: byShownPath(changes.map(({ next }) => next)),
    };
    return {
      target: { kind: "folders", baseline: resolve(target.baseline), final: resolve(target.final) },
      links: {},
      patch: await writePatch(await joinRenames(changes, signal), report, signal),
      read: async (path, side) => contents[side].get(path),
      close: async () => {},
    };
  } finally {
    finish();
  }
}

function openRoot(folder: string): Promise<string> {
  return realFolder(folder).catch((error: unknown) => {
    throw error instanceof RepoError ? new RepoError(error.message, error.code, ".") : error;
  });
}

async function writePatch(
  changes: FileChange[],
  report: ReportPath,
  signal?: AbortSignal,
): Promise<Buffer> {
  const sections: Buffer[][] = [];
  let size = 0;
  for (const change of changes.sort((a, b) => (pathOf(a) < pathOf(b) ? -1 : 1))) {
    const section = await filePatch(change, report, signal);
    for (const part of section) size += part.length;
    if (size > maxBytes) {
      const path = fromByteString(pathOf(change));
      throw new RepoError(`with ${path}, the patch is ${overMaxBytes}`, "too-large", path);
    }
    sections.push(section);
    await yieldToEventLoop(signal);
  }
  return Buffer.concat(sections.flat());
}

/** Names that some file systems treat as `.git`. */
const likeGitFolder = /(?:^|[/\\])(?:\.git|git~1)[. ]*(?:$|[/\\:])/i;

function reportOddName(path: string, report: ReportPath): void {
  if (!isUtf8(Buffer.from(path, "latin1"))) {
    report(
      "name-encoding",
      path,
      "is not UTF-8: the patch has its bytes, and all else reads them as Latin-1",
    );
  }
  if (likeGitFolder.test(path)) {
    report("reserved-name", path, "is in the patch, but `git apply` refuses a name so like .git");
  }
}

function byShownPath(blobs: readonly (Blob | undefined)[]): Map<string, Buffer> {
  const contents = new Map<string, Buffer>();
  for (const blob of blobs) {
    if (!blob) continue;
    const path = fromByteString(blob.path);
    if (contents.has(path)) {
      const message = `cannot tell two files apart: both are named ${path}, in UTF-8 and in Latin-1`;
      throw new RepoError(message, "name-encoding", path);
    }
    contents.set(path, blob.content);
  }
  return contents;
}
