import { existsSync } from "node:fs";
import { mkdir, realpath } from "node:fs/promises";
import { dirname, resolve } from "node:path";
import { asRepoError, RepoError } from "@plandiff/repo";
import { isInside, resolveLinks } from "../paths.ts";
import type { Target } from "../target.ts";
import { findUnknownFile } from "./earlier-bundle.ts";
import { Staging } from "./staging.ts";

/**
 * Replaces the content of `out` with what `fill` writes into a staging folder. Throws a
 * `RepoError`, leaving the folder as it was, if it cannot be written or holds files that an
 * earlier run did not write. It also throws if a later run takes the folder over.
 */
export async function replaceFolder<Result>(
  { out: path, omit = [] }: { out: string; omit?: readonly string[] },
  targets: readonly Target[],
  fill: (staging: { out: string; omit: string[] }) => Promise<Result>,
): Promise<Result> {
  checkOutputFolder(path, targets);
  const refuseUnknownFiles = async (out: string): Promise<void> => {
    const unknown = existsSync(out) && (await findUnknownFile(out));
    if (!unknown) return;
    throw new RepoError(
      `cannot write a bundle to ${path}: it holds ${unknown}, which is no part of an earlier bundle. Name a new or an empty folder.`,
      "foreign-output",
    );
  };
  let staging: Staging | undefined;
  try {
    await mkdir(dirname(resolve(path)), { recursive: true });
    const out = await realpath(path).catch(() => resolveLinks(path));
    staging = await Staging.create(out);
    await staging.takeOver();
    await refuseUnknownFiles(out);
    const result = await fill({ out: staging.content, omit: [...omit, out, staging.root] });
    await refuseUnknownFiles(out);
    await staging.publish();
    return result;
  } catch (error) {
    if (staging?.wasTakenOver()) {
      throw new RepoError(
        `cannot write a bundle to ${path}: another capture started writing to it, and took over. Give each capture a folder of its own.`,
        "concurrent-output",
      );
    }
    throw asRepoError(error, `write a bundle to ${path}`);
  } finally {
    await staging?.remove();
  }
}

/** Throws if writing to `out` would replace, fill or create a folder that is to be compared. */
function checkOutputFolder(out: string, targets: readonly Target[]): void {
  const refuse = (cause: string): never => {
    throw new RepoError(`cannot write a bundle to ${out || '""'}: ${cause}`, "bad-output");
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
