import { mkdir, mkdtemp, readdir, realpath, rename, rm } from "node:fs/promises";
import { dirname, join, resolve } from "node:path";
import { asCaptureError, CaptureError } from "../capture-error.ts";
import { resolveLinks } from "../paths.ts";

interface Replacement<Result> {
  /** Finds a file in the folder that an earlier run did not write. */
  findUnknownFile(folder: string): Promise<string | undefined>;
  /** The file whose presence says that the folder is complete. */
  manifest: string;
  /** Writes the content into `staging`. `outputs` lists every folder that this run writes to. */
  fill(staging: string, outputs: string[]): Promise<Result>;
}

/**
 * Replaces a folder's content atomically. Throws a `CaptureError`, leaving the folder as it was, if
 * it cannot be written or holds files that an earlier run did not write.
 */
export async function replaceFolder<Result>(
  path: string,
  { findUnknownFile, manifest, fill }: Replacement<Result>,
): Promise<Result> {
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
    scratch = await mkdtemp(join(existing ?? dirname(out), scratchPrefix));
    const staging = join(scratch, "new");
    await mkdir(staging);
    const result = await fill(staging, [out, scratch]);
    await refuseUnknownFiles();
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

/** The names in a folder, except the staging folders of running or killed runs. */
export async function namesIn(folder: string): Promise<string[]> {
  return (await readdir(folder)).filter((name) => !name.startsWith(scratchPrefix));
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
