import { existsSync, realpathSync } from "node:fs";
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
import { CaptureError } from "../capture-error.ts";
import type { Target } from "../target.ts";

/** Throws if writing to `out` would replace, fill or create a folder that is to be compared. */
export function checkOut(out: string, targets: readonly Target[]): void {
  const refuse = (cause: string): never => {
    throw new CaptureError(`cannot write a bundle to ${out || '""'}: ${cause}`, "bad-output");
  };
  if (out === "") refuse("the name is empty");
  const folders = targets.flatMap((target) =>
    target.kind === "folders" ? [target.baseline, target.final].filter(Boolean) : [],
  );
  for (const folder of folders) {
    if (holds(out, folder)) refuse(`it would replace ${folder}, which is to be compared`);
    // Once made, it would pass for a folder in which every file was deleted.
    if (!existsSync(folder) && holds(folder, out)) refuse(`the folder ${folder} does not exist`);
  }
}

function holds(outer: string, inner: string): boolean {
  const path = relative(real(outer), real(inner));
  return path.split(sep)[0] !== ".." && !isAbsolute(path);
}

/** A path with no link in the part of it that exists. */
function real(path: string): string {
  const full = resolve(path);
  try {
    return realpathSync.native(full);
  } catch {
    return dirname(full) === full ? full : join(real(dirname(full)), basename(full));
  }
}
