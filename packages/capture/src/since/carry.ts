import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { fromByteString, GitError, type GitOptions, runGit } from "@plandiff/repo";
import { idFrom } from "./trees.ts";

/** A file in a tree. Its path has one character for each byte. */
interface File {
  path: string;
  mode: string;
  id: string;
}

/** What became of a file. A side on which it does not exist is absent. */
type Edit = { old?: File; new?: File };

/** A change on another base. */
export interface Carried {
  tree: string;
  /** The files that the bases differ in at the very lines of the change, which then prevails. */
  conflicts: string[];
  /** Whether the other base already has all that the change does to some file. */
  hasLanded: boolean;
}

/** Makes the change from `base` to `tree` again on `onto`, following renames on both sides. */
export async function carry(
  git: GitOptions,
  { base, tree }: { base: string; tree: string },
  onto: string,
): Promise<Carried> {
  const others = await editsBetween(git, base, onto);
  const byOldPath = new Map(others.map((edit) => [edit.old?.path, edit]));
  const byNewPath = new Map(others.map((edit) => [edit.new?.path, edit]));
  const [removals, additions, conflicts]: [string[], string[], string[]] = [[], [], []];
  let hasLanded = false;
  for (const { old, new: own } of await editsBetween(git, base, tree)) {
    const other = old ? byOldPath.get(old.path) : byNewPath.get(own?.path);
    const present = other ? other.new : old;
    const { file, isConflict } = await mergeEdits(git, old, own, present);
    if (isConflict) conflicts.push(fromByteString((file ?? present)?.path ?? ""));
    hasLanded ||= JSON.stringify(file) === JSON.stringify(present);
    if (present) removals.push(`0 ${present.id}\t${present.path}\0`);
    if (file) additions.push(`${file.mode} ${file.id}\t${file.path}\0`);
  }
  await runGit(git, ["read-tree", onto]);
  const entries = Buffer.from([...removals, ...additions].join(""), "latin1");
  await runGit(git, ["update-index", "-z", "--index-info"], entries);
  return { tree: await idFrom(git, ["write-tree"]), conflicts, hasLanded };
}

async function editsBetween(git: GitOptions, from: string, to: string): Promise<Edit[]> {
  const output = await runGit(git, ["diff-tree", "-r", "-z", "--find-renames", "-l1000", from, to]);
  const fields = output.toString("latin1").split("\0");
  const edits: Edit[] = [];
  for (let at = 0; fields[at]; ) {
    const header = (fields[at++] ?? "").slice(1).split(" ");
    const [oldMode = "", newMode = "", oldId = "", newId = "", status = ""] = header;
    const oldPath = fields[at++] ?? "";
    const newPath = status.startsWith("R") ? (fields[at++] ?? "") : oldPath;
    edits.push({
      old: status === "A" ? undefined : { path: oldPath, mode: oldMode, id: oldId },
      new: status === "D" ? undefined : { path: newPath, mode: newMode, id: newId },
    });
  }
  return edits;
}

/** Merges two later versions of a file. In a conflict, `own` prevails. */
async function mergeEdits(
  git: GitOptions,
  old: File | undefined,
  own: File | undefined,
  present: File | undefined,
): Promise<{ file?: File; isConflict: boolean }> {
  if (!own || !present) return { file: own, isConflict: Boolean(own && old && !present) };
  const pick = (key: keyof File): string => (own[key] === old?.[key] ? present : own)[key];
  const file = { path: pick("path"), mode: pick("mode"), id: pick("id") };
  if (own.id === old?.id || present.id === old?.id || present.id === own.id)
    return { file, isConflict: false };
  if (!old) return { file, isConflict: true };
  const ids = { own: own.id, old: old.id, present: present.id };
  const clean = await mergeBlobs(git, ids, []);
  const id = clean ?? (await mergeBlobs(git, ids, ["--ours"])) ?? own.id;
  return { file: { ...file, id }, isConflict: !clean };
}

/** There is no answer for a conflict, a binary file or a submodule. */
async function mergeBlobs(
  git: GitOptions,
  ids: Record<"own" | "old" | "present", string>,
  flags: string[],
): Promise<string | undefined> {
  try {
    for (const [name, id] of Object.entries(ids))
      await writeFile(join(git.folder, name), await runGit(git, ["cat-file", "blob", id]));
    await runGit(git, ["merge-file", ...flags, "own", "old", "present"]);
  } catch (error) {
    if (error instanceof GitError) return undefined;
    throw error;
  }
  return idFrom(git, ["hash-object", "-w", "--stdin"], await readFile(join(git.folder, "own")));
}
