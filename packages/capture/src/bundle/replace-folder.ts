import { existsSync } from "node:fs";
import { mkdir, mkdtemp, realpath, rename, rm } from "node:fs/promises";
import { dirname, join, resolve } from "node:path";
import { asCaptureError, CaptureError } from "../capture-error.ts";
import { isInside, resolveLinks } from "../paths.ts";
import type { Target } from "../target.ts";
import { findUnknownFile, namesIn, stagingPrefix } from "./earlier-bundle.ts";

/**
 * Replaces the content of `out` atomically. `fill` writes the new content into a staging folder,
 * and `manifest` is the file that marks it as complete. Throws a `CaptureError`, leaving the folder
 * as it was, if it cannot be written or holds files that an earlier run did not write.
 */
export async function replaceFolder<Result>(
  { out: path, omit = [] }: { out: string; omit?: readonly string[] },
  targets: readonly Target[],
  manifest: string,
  fill: (staging: { out: string; omit: string[] }) => Promise<Result>,
): Promise<Result> {
  checkOutputFolder(path, targets);
  let scratch: string | undefined;
  try {
    await mkdir(dirname(resolve(path)), { recursive: true });
    const existing = await realpath(path).catch(() => undefined);
    const out = existing ?? resolveLinks(path);
    const refuseUnknownFiles = async (): Promise<void> => {
      const unknown = existing && (await findUnknownFile(out));
      if (!unknown) return;
      throw new CaptureError(
        `cannot write a bundle to ${path}: it holds ${unknown}, which is no part of an earlier bundle. Name a new or an empty folder.`,
        "foreign-output",
      );
    };
    await refuseUnknownFiles();

    // Stage inside an existing folder, since it may be a mount point or have a read-only parent.
    scratch = await mkdtemp(join(existing ?? dirname(out), stagingPrefix));
    const staging = join(scratch, "new");
    await mkdir(staging);
    const result = await fill({ out: staging, omit: [...omit, out, scratch] });
    await refuseUnknownFiles();
    await (existing ? exchange(out, scratch, manifest) : rename(staging, out));
    return result;
  } catch (error) {
    throw asCaptureError(error, `write a bundle to ${path}`);
  } finally {
    if (scratch) await rm(scratch, { recursive: true, force: true });
  }
}

/** Throws if writing to `out` would replace, fill or create a folder that is to be compared. */
function checkOutputFolder(out: string, targets: readonly Target[]): void {
  const refuse = (cause: string): never => {
    throw new CaptureError(`cannot write a bundle to ${out || '""'}: ${cause}`, "bad-output");
  };
  if (out === "") refuse("the name is empty");
  const folders = targets.flatMap((target) =>
    target.kind === "folders" ? [target.baseline, target.final].filter(Boolean) : [],
  );
  const contains = (outer: string, inner: string): boolean =>
    isInside(resolveLinks(outer), resolveLinks(inner));
  for (const folder of folders) {
    if (contains(out, folder)) refuse(`it would replace ${folder}, which is to be compared`);
    // Writing the bundle would create it, and it would look as if all its files were deleted.
    if (!existsSync(folder) && contains(folder, out)) refuse(`the folder ${folder} does not exist`);
  }
}

/** The manifest moves out first and in last, so a half-replaced folder never looks complete. */
async function exchange(out: string, scratch: string, manifest: string): Promise<void> {
  const [staging, earlier] = [join(scratch, "new"), join(scratch, "old")];
  await mkdir(earlier);
  const manifestFirst = async (folder: string): Promise<string[]> =>
    (await namesIn(folder)).sort((a, b) => Number(b === manifest) - Number(a === manifest));
  const moves = [
    ...(await manifestFirst(out)).map((name) => [join(out, name), join(earlier, name)] as const),
    ...(await manifestFirst(staging))
      .reverse()
      .map((name) => [join(staging, name), join(out, name)] as const),
  ];
  for (const [index, [from, to]] of moves.entries()) {
    await rename(from, to).catch(async (error: unknown) => {
      for (const [back, moved] of moves.slice(0, index).reverse()) await rename(moved, back);
      throw error;
    });
  }
}
