import type { ChangeSummary, Side, Snapshot } from "@plandiff/core";
import { RepoError } from "@plandiff/repo";

/** A message from a capture. An `error` explains why the capture failed. */
export interface Diagnostic {
  severity: "error" | "warning" | "info";
  /** A stable id in kebab case, such as `unreadable`. */
  code: string;
  message: string;
  /** The file that it is about, relative to the root of the change. */
  path?: string;
}

/** The settings that apply to every kind of target. */
export interface CaptureContext {
  /** Absolute paths of files and folders that the command itself writes, to be left out. */
  omit: readonly string[];
  signal?: AbortSignal;
  /**
   * Set when the patch will only be shown, never applied. Git then leaves out the content of binary
   * files, and is stopped once the patch is larger than this.
   */
  previewBytes?: number;
  /** Reports something that was skipped or may be wrong. Failures are thrown as `RepoError`. */
  report(diagnostic: Diagnostic): void;
}

/** A change that has been read, before it becomes a snapshot. */
export interface Change extends Pick<Snapshot, "target" | "repository" | "links"> {
  /** The patch in the format of `git diff --binary`. It is empty if nothing changed. */
  patch: Buffer;
  /**
   * Reads one side of a changed file, exactly as it was compared, or the target of a link. There is
   * no content for a submodule, or when the change came from a patch.
   */
  read(path: string, side: Side): Promise<Buffer | undefined>;
  /** Frees what `read` needs. */
  close(): Promise<void>;
}

/** The diagnostic of a failure. */
export function diagnosticOf({ code, message, path }: RepoError): Diagnostic {
  return { severity: "error", code, message, ...(path !== undefined && { path }) };
}

/** A preview that was abandoned because the diff is too large. */
export class TooLargeToPreview extends RepoError {
  constructor(readonly summary?: ChangeSummary) {
    super("the diff is too large", "too-large");
  }
}
