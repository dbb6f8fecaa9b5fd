import { existsSync, realpathSync } from "node:fs";
import { resolve } from "node:path";
import {
  type CaptureContext,
  checkpointWorktree,
  diagnosticOf,
  previewChange,
  type Target,
  TooLargeToPreview,
} from "@plandiff/capture";
import { type SnapshotFile, summarize } from "@plandiff/core";
import { RepoError } from "@plandiff/repo";
import { findGitRoot } from "@plandiff/system";
import { shownPatches } from "../format/file-entries.ts";
import type { ChatChange, SkippedChange } from "../format/format-messages.ts";

/** The limits on collecting a change, and where to report diagnostics. */
export interface CollectOptions extends Pick<CaptureContext, "signal" | "report"> {
  diffTimeoutMs: number;
  maxDiffBytes: number;
  exclude?: readonly string[];
  omit?: readonly string[];
}

interface Collector {
  /** Collects the change, once the command has run. */
  collect(): Promise<ChatChange | undefined>;
  close?(): Promise<void>;
}

/** Excluded files do not count towards `maxDiffBytes`. Together they may add up to 16 MiB. */
const excludedBytes = 16 * 2 ** 20;

/** Prepares to collect a target, or with `since-start`, whatever changes in `cwd` from now on. */
export async function openCollector(
  target: Target | "since-start",
  cwd: string,
  options: CollectOptions,
): Promise<Collector> {
  const collect = (
    read: (context: CaptureContext) => Promise<SnapshotFile[]>,
  ): Promise<ChatChange | undefined> =>
    withTimeLimit(async (context) => withSizeLimit(await read(context), options), options);
  if (target !== "since-start") {
    return {
      async collect() {
        if (target.kind === "worktree" && isOutsideGit(target.repo ?? ".")) return undefined;
        return collect((context) => previewChange(target, context));
      },
    };
  }
  if (isOutsideGit(cwd)) return { collect: async () => undefined };
  const checkpoint = await withTimeLimit((context) => checkpointWorktree(cwd, context), options);
  if ("skipped" in checkpoint) return { collect: async () => checkpoint };
  return { collect: () => collect(checkpoint.changes), close: checkpoint.close };
}

/** Does not run git, which may not be installed. A missing folder is left for the capture to report. */
function isOutsideGit(folder: string): boolean {
  return existsSync(folder) && findGitRoot(realpathSync(folder)) === undefined;
}

/** Runs one step of a collection. If it fails or takes too long, the result says why. */
async function withTimeLimit<Result>(
  step: (context: CaptureContext) => Promise<Result>,
  { diffTimeoutMs, maxDiffBytes, omit = [], signal, report }: CollectOptions,
): Promise<Result | SkippedChange> {
  const deadline = AbortSignal.timeout(diffTimeoutMs);
  try {
    return await step({
      omit: omit.map((path) => resolve(path)),
      signal: AbortSignal.any(signal ? [signal, deadline] : [deadline]),
      previewBytes: maxDiffBytes + excludedBytes,
      report,
    });
  } catch (error) {
    signal?.throwIfAborted();
    if (error instanceof TooLargeToPreview) return { skipped: "too-large", summary: error.summary };
    if (deadline.aborted) return { skipped: "too-slow" };
    if (!(error instanceof RepoError)) throw error;
    if (error.code === "too-large") return { skipped: "too-large" };
    report(diagnosticOf(error));
    return { skipped: "failed" };
  }
}

function withSizeLimit(files: SnapshotFile[], options: CollectOptions): ChatChange | undefined {
  if (files.length === 0) return undefined;
  const summary = summarize(files);
  const bytes = Buffer.byteLength(shownPatches(files, options.exclude).join(""));
  return bytes > options.maxDiffBytes ? { skipped: "too-large", summary } : { files, summary };
}
