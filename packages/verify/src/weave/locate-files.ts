import { foldersOf, quote, type Tree } from "@plandiff/core";
import { textFileOf } from "../files/entries.ts";
import { type FileVersion, isSameFile } from "../files/file-version.ts";
import { editDistance } from "./find-landed.ts";
import { pathsOf, versionWith, type Weave } from "./weave.ts";

/** Where a file of a plan is in some tree. */
export interface LocatedFile {
  code: FileVersion;
  /** What keeps the plan from changing it, as the end of "a file that …". */
  obstacle?: string;
}

/** Finds each file of a plan in a tree, under its own path, one that the plan gives it, or a new one. */
export async function locateFiles(
  weaves: readonly Weave[],
  tree: Tree,
  { renames }: { renames?(): Promise<ReadonlyMap<string, string>> },
): Promise<Map<Weave, LocatedFile>> {
  const owners = new Map<string, number>();
  for (const path of weaves.flatMap(pathsOf)) owners.set(path, (owners.get(path) ?? 0) + 1);
  const folders = foldersOf(owners.keys());
  const located = new Map<Weave, LocatedFile>();
  const claimed = new Set<string>();
  const versionAt = async (path: string): Promise<FileVersion> => ({
    path,
    file: claimed.has(path) ? undefined : textFileOf(await tree.read(path)),
  });

  // A path that the plan uses for two files belongs to the one that moves, if that is there.
  for (const weave of weaves.toSorted((a, b) => pathsOf(b).length - pathsOf(a).length)) {
    const { start } = weave;
    const versions = await Promise.all(pathsOf(weave).map(versionAt));
    const [first, ...later] = versions.filter(({ file }) => file);
    // A file can have left a path that is not empty only if the plan fills that path again.
    const mayHaveLeft = first && (owners.get(first.path) ?? 0) > 1;
    const last = mayHaveLeft ? later.at(-1) : undefined;
    let code = first ?? { path: versions.at(-1)?.path ?? start.path };
    if (last && !isSameFile(code.file, start.file)) {
      // Where both paths are filled either way, as in a swap, only the lines tell.
      const isShared = (owners.get(last.path) ?? 0) > 1;
      if (!isShared || distance(weave, last) < distance(weave, code)) code = last;
    }
    if (!code.file && start.file) {
      const renamed = (await renames?.())?.get(start.path);
      if (renamed !== undefined && !owners.has(renamed)) code = await versionAt(renamed);
    }
    if (code.file) claimed.add(code.path);

    const entry = await tree.read(code.path);
    const isOwnFolder = entry.type === "folder" && folders.has(code.path);
    const taken = later.find(({ path }) => path !== code.path && owners.get(path) === 1);
    let obstacle = taken && `cannot move, since ${quote(taken.path)} exists now`;
    if (entry.type !== "missing" && !textFileOf(entry) && !isOwnFolder)
      obstacle = "is no text file now";
    located.set(weave, { code, obstacle });
  }
  return located;
}

/** How far a file is from a weave's, with its diffs or without. */
function distance(weave: Weave, candidate: FileVersion): number {
  const textsOf = ({ file }: FileVersion): string[] => file?.lines.map(({ text }) => text) ?? [];
  const ends = [weave.start, versionWith(weave)];
  return Math.min(...ends.map((end) => editDistance(textsOf(end), textsOf(candidate))));
}
