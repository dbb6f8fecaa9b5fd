import { errorReason, isSystemError, UsageError } from "@plandiff/system";

/** A folder or a repository that cannot be read. The message is for the user. */
export class RepoError extends UsageError {
  constructor(
    message: string,
    /** A stable id of its cause, in kebab case. */
    readonly code: string = "unreadable",
    /** The file that it is about, relative to the root of the change. */
    readonly path?: string,
  ) {
    super(message);
  }
}

/** Turns a failed system call into a message for the user, and rethrows any other error. */
export function asRepoError(error: unknown, action: string, path?: string): RepoError {
  if (!isSystemError(error)) throw error;
  return new RepoError(`cannot ${action}: ${errorReason(error)}`, "unreadable", path);
}
