import type { Diagnostic } from "../change.ts";
import { fromBytes } from "../from-bytes.ts";
import { type GitPlace, records, runGit } from "./run-git.ts";
import { statOf } from "./stage.ts";
import { submoduleMode } from "./version.ts";

const notes = {
  conflict: "has an unresolved conflict, and is captured as it stands",
  "assume-unchanged": "is marked assume-unchanged, so any unstaged edit to it is left out",
  "skip-worktree": "is marked skip-worktree, so any unstaged edit to it is left out",
  "dirty-submodule": "is a submodule with uncommitted changes, which are left out",
  "nested-repository": "is a repository of its own, and is left out",
};

/** A warning about a path that a patch cannot do justice to. */
export function noteOn(path: string, code: keyof typeof notes): Diagnostic {
  return { severity: "warning", code, message: `${path} ${notes[code]}`, path };
}

/** Warnings for the tracked paths whose state a patch does not show. It only reads. */
export async function indexNotes(place: GitPlace): Promise<Diagnostic[]> {
  const listing = await runGit(place, ["ls-files", "-z", "--stage", "-v"]);
  const found = new Map<string, keyof typeof notes>();
  const submodules: string[] = [];
  // Each record is `tag mode id stage`, a tab and the name.
  for (const record of records(listing, "latin1")) {
    const name = record.slice(record.indexOf("\t") + 1);
    const tag = record.charAt(0);
    if (tag === "h") found.set(name, "assume-unchanged");
    else if ("Mm".includes(tag)) found.set(name, "conflict");
    // What a sparse checkout leaves off the disk has no edits.
    else if ("Ss".includes(tag) && statOf(place.folder, name)) found.set(name, "skip-worktree");
    if (record.startsWith(submoduleMode, 2)) submodules.push(fromBytes(name));
  }
  return [
    ...[...found].map(([name, code]) => noteOn(fromBytes(name), code)),
    ...(await dirtyAmong(place, submodules)).map((path) => noteOn(path, "dirty-submodule")),
  ];
}

async function dirtyAmong(place: GitPlace, submodules: string[]): Promise<string[]> {
  if (submodules.length === 0) return [];
  // As a setting, it reaches the git that runs in each submodule.
  const config = ["status.showUntrackedFiles=normal"];
  const status = await runGit({ ...place, config }, [
    ...["status", "--porcelain=v2", "-z", "--no-renames", "--ignore-submodules=none", "--"],
    ...submodules.map((path) => `:(literal)${path}`),
  ]);
  const dirty = /^1 .. S.(?:M.|.U)(?: \S+){5} (.*)$/s;
  return records(status).flatMap((record) => dirty.exec(record)?.[1] ?? []);
}
