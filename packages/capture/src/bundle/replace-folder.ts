import { mkdir, mkdtemp, readdir, realpath, rename, rm } from "node:fs/promises";
import { basename, dirname, join, resolve } from "node:path";
import { asCaptureError, CaptureError } from "../capture-error.ts";

/** How a folder is filled, and how its earlier content is recognised. */
export interface Replacement<Result> {
  /** The first file in a folder that an earlier run did not write there. */
  findForeign(folder: string): Promise<string | undefined>;
  /** The file that says that the folder is whole. */
  manifest: string;
  /** Writes the content into `staging`. `own` are all the folders that this run writes. */
  fill(staging: string, own: string[]): Promise<Result>;
}

/**
 * Replaces a folder's content, all or nothing. Throws a `CaptureError`, with the folder as it was,
 * if it cannot be written or holds anything that is not ours to replace.
 */
export async function replaceFolder<Result>(
  path: string,
  { findForeign, manifest, fill }: Replacement<Result>,
): Promise<Result> {
  let scratch: string | undefined;
  try {
    await mkdir(dirname(resolve(path)), { recursive: true });
    const existing = await realpath(path).catch(() => undefined);
    const out = existing ?? join(await realpath(dirname(resolve(path))), basename(resolve(path)));
    const refuseForeign = async (): Promise<void> => {
      const foreign = existing && (await findForeign(out));
      if (!foreign) return;
      throw new CaptureError(
        `cannot write a bundle to ${path}: it holds ${foreign}, which is no part of an earlier bundle. Name a new or an empty folder.`,
        "foreign-output",
      );
    };
    await refuseForeign();

    // Inside a folder that exists, since it may be a mount point, or all that can be written to.
    scratch = await mkdtemp(join(existing ?? dirname(out), scratchPrefix));
    const staging = join(scratch, "new");
    await mkdir(staging);
    const result = await fill(staging, [out, scratch]);
    await refuseForeign();
    await (existing ? exchange(out, scratch, manifest) : rename(staging, out));
    return result;
  } catch (error) {
    throw error instanceof CaptureError
      ? error
      : asCaptureError(error, `write a bundle to ${path}`);
  } finally {
    if (scratch) await rm(scratch, { recursive: true, force: true });
  }
}

const scratchPrefix = ".plandiff-staging-";

/** The names in a folder, less what a run is writing there, or left when it was killed. */
export async function namesIn(folder: string): Promise<string[]> {
  return (await readdir(folder)).filter((name) => !name.startsWith(scratchPrefix));
}

/** The manifest leaves first and arrives last, so no reader takes a mixture for a whole. */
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
