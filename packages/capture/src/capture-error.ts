import { getSystemErrorMap } from "node:util";

/** A folder or a repository that cannot be read. The message is for the user. */
export class CaptureError extends Error {}

/** Words a failed system call for the user. Any other error is thrown again as it is. */
export function asCaptureError(error: unknown, action: string): CaptureError {
  const { errno, code } = error as NodeJS.ErrnoException;
  if (errno === undefined) throw error;
  return new CaptureError(`cannot ${action}: ${getSystemErrorMap().get(errno)?.[1] ?? code}`);
}
