import type { ChangeSummary } from "@plandiff/core";
import { errorReason, isSystemError, UsageError } from "@plandiff/system";
import type { Diagnostic } from "./change.ts";

/** A folder or a repository that cannot be read. The message is for the user. */
export class CaptureError extends UsageError {
  constructor(
    message: string,
    /** The code of its diagnostic. */
    readonly code: string = "unreadable",
    /** The file that it is about, relative to the root of the change. */
    readonly path?: string,
  ) {
    super(message);
  }

  toDiagnostic(): Diagnostic {
    const { code, message, path } = this;
    return { severity: "error", code, message, ...(path !== undefined && { path }) };
  }
}

/** A preview that was abandoned because the diff is too large. */
export class TooLargeToPreview extends CaptureError {
  constructor(readonly summary?: ChangeSummary) {
    super("the diff is too large", "too-large");
  }
}

/** Turns a failed system call into a message for the user, and rethrows any other error. */
export function asCaptureError(error: unknown, action: string, path?: string): CaptureError {
  if (!isSystemError(error)) throw error;
  return new CaptureError(`cannot ${action}: ${errorReason(error)}`, "unreadable", path);
}
