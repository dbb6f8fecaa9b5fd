import { resolve } from "node:path";
import type { Snapshot, SnapshotFile } from "@plandiff/core";
import { RepoError } from "@plandiff/repo";
import type { CaptureContext, Change, Diagnostic } from "./change.ts";
import { diagnosticOf } from "./change.ts";
import { createSnapshot } from "./snapshot.ts";
import { describeFiles } from "./snapshot-files.ts";
import type { Target } from "./target.ts";

/** How to capture. */
export interface CaptureOptions {
  /** Files and folders to leave out, such as the caller's own output. */
  omit?: readonly string[];
  /** Stops the capture, which then rejects with the signal's reason. */
  signal?: AbortSignal;
}

/** A successful capture. If nothing changed, the patch is empty. */
export interface Captured {
  status: "changed" | "unchanged";
  snapshot: Snapshot;
  /** A patch for `git apply`. It is given as bytes, because files need not be UTF-8. */
  patch: Uint8Array;
  diagnostics: Diagnostic[];
}

/** The result of a capture. If it failed, the diagnostics give the cause. */
export type CaptureResult = Captured | { status: "failed"; diagnostics: Diagnostic[] };

/** Records a change without altering files or the repository. A failure is returned, not thrown. */
export function capture(target: Target, options: CaptureOptions = {}): Promise<CaptureResult> {
  return captureAndRead(target, options, async () => {});
}

/** Like `capture`, but lets `use` read the changed files. If it throws, the capture fails. */
export async function captureAndRead(
  target: Target,
  { omit = [], signal }: CaptureOptions,
  use: (captured: Captured, read: Change["read"]) => Promise<void>,
): Promise<CaptureResult> {
  const diagnostics: Diagnostic[] = [];
  const context: CaptureContext = {
    omit: omit.map((path) => resolve(path)),
    signal,
    report: (diagnostic) => void diagnostics.push(diagnostic),
  };
  let change: Change | undefined;
  try {
    change = await openChange(target, context);
    const { patch } = change;
    const status = patch.length > 0 ? "changed" : "unchanged";
    const captured: Captured = { status, snapshot: createSnapshot(change), patch, diagnostics };
    await use(captured, change.read);
    return captured;
  } catch (error) {
    signal?.throwIfAborted();
    if (!(error instanceof RepoError)) throw error;
    diagnostics.push(diagnosticOf(error));
    return { status: "failed", diagnostics };
  } finally {
    await change?.close();
  }
}

/** Reads a target's files for showing, not for applying. Throws a `RepoError` on failure. */
export async function previewChange(
  target: Target,
  context: CaptureContext,
): Promise<SnapshotFile[]> {
  const change = await openChange(target, context);
  await change.close();
  return describeFiles(change.patch);
}

/** Reads a target's change. The code for each kind of target is loaded on first use. */
async function openChange(target: Target, context: CaptureContext): Promise<Change> {
  switch (target.kind) {
    case "worktree":
    case "base-worktree":
    case "commits":
      return (await import("./local-change.ts")).localChange(target, context);
    case "branch":
    case "pr":
      return (await import("./remote/remote-change.ts")).remoteChange(target, context);
    case "folders":
      return (await import("./folders/folder-change.ts")).folderChange(target, context);
    case "patch":
      return (await import("./patch-change.ts")).patchChange(target, context);
    default:
      throw new TypeError(
        `A target of kind ${JSON.stringify((target as Target).kind)} is unknown.`,
      );
  }
}
