import { existsSync } from "node:fs";
import { CaptureError } from "../capture-error.ts";
import { isInside, resolveLinks } from "../paths.ts";
import type { Target } from "../target.ts";

/** Throws if writing to `out` would replace, fill or create a folder that is to be compared. */
export function checkOutputFolder(out: string, targets: readonly Target[]): void {
  const refuse = (cause: string): never => {
    throw new CaptureError(`cannot write a bundle to ${out || '""'}: ${cause}`, "bad-output");
  };
  if (out === "") refuse("the name is empty");
  const folders = targets.flatMap((target) =>
    target.kind === "folders" ? [target.baseline, target.final].filter(Boolean) : [],
  );
  for (const folder of folders) {
    if (contains(out, folder)) refuse(`it would replace ${folder}, which is to be compared`);
    // Writing the bundle would create it, and it would look as if all its files were deleted.
    if (!existsSync(folder) && contains(folder, out)) refuse(`the folder ${folder} does not exist`);
  }
}

function contains(outer: string, inner: string): boolean {
  return isInside(resolveLinks(outer), resolveLinks(inner));
}
