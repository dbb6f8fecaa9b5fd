import { fstatSync, realpathSync } from "node:fs";

/**
 * The files that standard output and standard error are redirected to, if the system can tell. The
 * shell creates them before the command starts, so they would be captured as new files.
 */
export function redirectedFiles(): string[] {
  return [1, 2].flatMap((descriptor) => {
    try {
      return fstatSync(descriptor).isFile() ? realpathSync.native(`/dev/fd/${descriptor}`) : [];
    } catch {
      return [];
    }
  });
}
