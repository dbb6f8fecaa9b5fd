import { resolve } from "node:path";
import { CaptureError, type Context, type Diagnostic, TooLargeToPreview } from "@plandiff/capture";
import { type SnapshotFile, summarize } from "@plandiff/core";
import { shownPatches } from "../format/file-entries.ts";
import type { ChatChange, SkippedChange } from "../format/format-messages.ts";

/** What a collection keeps to, and where it reports. */
export interface Guards {
  diffTimeoutMs: number;
  maxDiffBytes: number;
  exclude?: readonly string[];
  omit?: readonly string[];
  signal?: AbortSignal;
  note(diagnostic: Diagnostic): void;
}

/** Files that are only named do not count as bytes of the diff, so git may print this much more. */
const namedBytes = 16 * 2 ** 20;

/** Runs one step of a collection within the time guard. A step that fails gives the reason. */
export async function guarded<Result>(
  step: (context: Context) => Promise<Result>,
  { diffTimeoutMs, maxDiffBytes, omit = [], signal, note }: Guards,
): Promise<Result | SkippedChange> {
  const deadline = AbortSignal.timeout(diffTimeoutMs);
  try {
    return await step({
      omit: omit.map((path) => resolve(path)),
      signal: AbortSignal.any(signal ? [signal, deadline] : [deadline]),
      previewBytes: maxDiffBytes + namedBytes,
      note,
    });
  } catch (error) {
    signal?.throwIfAborted();
    if (error instanceof TooLargeToPreview) return { skipped: "too-large", summary: error.summary };
    if (deadline.aborted) return { skipped: "too-slow" };
    if (!(error instanceof CaptureError)) throw error;
    if (error.code === "too-large") return { skipped: "too-large" };
    note(error.toDiagnostic());
    return { skipped: "failed" };
  }
}

/** Some files as a change, within the size guard. With no file there is no change. */
export function withinSize(
  files: SnapshotFile[],
  { maxDiffBytes, exclude }: Guards,
): ChatChange | undefined {
  if (files.length === 0) return undefined;
  const summary = summarize(files);
  const bytes = shownPatches(files, exclude).reduce(
    (sum, text) => sum + Buffer.byteLength(text),
    0,
  );
  return bytes > maxDiffBytes ? { skipped: "too-large", summary } : { files, summary };
}
