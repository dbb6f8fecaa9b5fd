import { errorReason, isSystemError } from "@plandiff/system";

/** What the command's exit code says. */
export const exitCodes = { fine: 0, problems: 1, usage: 2 } as const;

/** A mistake in how the command was called, or a file that it cannot use. Shown without a stack. */
export class UsageError extends Error {}

/** Words a failed system call for the user. Any other error is thrown again as it is. */
export function asUsageError(error: unknown, action: string): UsageError {
  if (!isSystemError(error)) throw error;
  return new UsageError(`cannot ${action}: ${errorReason(error)}`);
}
