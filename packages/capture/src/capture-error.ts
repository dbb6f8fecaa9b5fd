import type { ChangeSummary } from "@plandiff/core";
import { errorReason, isSystemError } from "@plandiff/system";
import type { Diagnostic } from "./change.ts";

/** A folder or a repository that cannot be read. The message is for the user. */
export class CaptureError extends Error {
  constructor(
    message: string,
    /** The id of its diagnostic. */
    readonly code: string = "unreadable",
    /** The file that it is about, from the root of the change. */
    readonly path?: string,
  ) {
    super(message);
  }

  toDiagnostic(): Diagnostic {
    const { code, message, path } = this;
    return { severity: "error", code, message, ...(path !== undefined && { path }) };
  }
}

/** A preview that was given up for its size. */
export class TooLargeToPreview extends CaptureError {
  constructor(readonly summary?: ChangeSummary) {
    super("the diff is too large", "too-large");
  }
}

/** Words a failed system call for the user. Any other error is thrown again as it is. */
export function asCaptureError(error: unknown, action: string, path?: string): CaptureError {
  if (!isSystemError(error)) throw error;
  return new CaptureError(`cannot ${action}: ${errorReason(error)}`, "unreadable", path);
}
