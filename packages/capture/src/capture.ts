import { resolve } from "node:path";
import type { Snapshot } from "@plandiff/core";
import { CaptureError } from "./capture-error.ts";
import type { Change, Context, Diagnostic } from "./change.ts";
import { createSnapshot } from "./snapshot.ts";
import type { Target } from "./target.ts";

/** How to capture. */
export interface CaptureOptions {
  /** Files and folders to leave out, such as the caller's own output. */
  omit?: readonly string[];
  /** Stops the capture, which then rejects with the signal's reason. */
  signal?: AbortSignal;
}

/** A capture that worked. With no change, the patch is empty. */
export interface Captured {
  status: "changed" | "unchanged";
  snapshot: Snapshot;
  /** For `git apply`. It is bytes, since files need not be UTF-8. */
  patch: Uint8Array;
  diagnostics: Diagnostic[];
}

/** A capture, or the cause of its failure among the diagnostics. */
export type CaptureResult = Captured | { status: "failed"; diagnostics: Diagnostic[] };

/** Records a change. It alters neither the files nor the repository, and a failure is a result. */
export function capture(target: Target, options: CaptureOptions = {}): Promise<CaptureResult> {
  return captureThen(target, options, async () => {});
}

/** Like `capture`, and lets `use` read the changed files. A `CaptureError` from it is a failure. */
export async function captureThen(
  target: Target,
  { omit = [], signal }: CaptureOptions,
  use: (captured: Captured, read: Change["read"]) => Promise<void>,
): Promise<CaptureResult> {
  const diagnostics: Diagnostic[] = [];
  const context: Context = {
    omit: omit.map((path) => resolve(path)),
    signal,
    note: (diagnostic) => void diagnostics.push(diagnostic),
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
    if (!(error instanceof CaptureError)) throw error;
    diagnostics.push(error.toDiagnostic());
    return { status: "failed", diagnostics };
  } finally {
    await change?.close();
  }
}

/** Reads a target's change. Each source is loaded when it is first needed. */
export async function openChange(target: Target, context: Context): Promise<Change> {
  switch (target.kind) {
    case "worktree":
    case "base-worktree":
    case "commits":
      return (await import("./git/local-change.ts")).localChange(target, context);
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
