import { errorReason, isSystemError, UsageError } from "@plandiff/system";

/** What the command's exit code says. */
export const exitCodes = { fine: 0, problems: 1, usage: 2 } as const;

export { UsageError };

/** Turns a failed system call into a message for the user, and rethrows any other error. */
export function asUsageError(error: unknown, action: string): UsageError {
  if (!isSystemError(error)) throw error;
  return new UsageError(`cannot ${action}: ${errorReason(error)}`);
}
