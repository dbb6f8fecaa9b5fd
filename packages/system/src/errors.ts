import { getSystemErrorMap } from "node:util";

export { UsageError } from "./viewer.ts";

/** Whether an error comes from a failed system call. */
export function isSystemError(error: unknown): error is NodeJS.ErrnoException {
  return (error as NodeJS.ErrnoException | undefined)?.errno !== undefined;
}

/** Whether a system call was refused in one of the ways in which a sandbox refuses it. */
export function isDenied(error: unknown): boolean {
  return isSystemError(error) && ["EPERM", "EACCES", "EROFS"].includes(error.code ?? "");
}

/** Words an error to follow "cannot …: ". A failed system call reads like "permission denied". */
export function errorReason(error: unknown): string {
  const { errno = 0, message } = error as NodeJS.ErrnoException;
  return getSystemErrorMap().get(errno)?.[1] ?? message;
}
