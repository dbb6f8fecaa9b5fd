import { submoduleMode } from "@plandiff/core";
import { fromByteString, type GitOptions, runGit, splitRecords, statOf } from "@plandiff/repo";
import type { Diagnostic } from "../change.ts";

const messages = {
  conflict: "has an unresolved conflict, and is captured as it stands",
  "assume-unchanged": "is marked assume-unchanged, so any unstaged edit to it is left out",
  "skip-worktree": "is marked skip-worktree, so any unstaged edit to it is left out",
  "dirty-submodule": "is a submodule with uncommitted changes, which are left out",
  "nested-repository": "is a repository of its own, and is left out",
};

/** A warning about a path whose state a patch cannot fully show. */
export function indexWarning(path: string, code: keyof typeof messages): Diagnostic {
  return { severity: "warning", code, message: `${path} ${messages[code]}`, path };
}

/** Finds the tracked paths that need such a warning, without writing to the repository. */
export async function indexDiagnostics(git: GitOptions): Promise<Diagnostic[]> {
  const listing = await runGit(git, ["ls-files", "-z", "--stage", "-v"]);
  const found = new Map<string, keyof typeof messages>();
  const submodules: string[] = [];
  // Each record is `tag mode id stage`, a tab and the name.
  for (const record of splitRecords(listing, "latin1")) {
    const name = record.slice(record.indexOf("\t") + 1);
    const tag = record.charAt(0);
    if (tag === "h") found.set(name, "assume-unchanged");
    else if ("Mm".includes(tag)) found.set(name, "conflict");
    // A file that a sparse checkout leaves off the disk cannot have edits.
    else if ("Ss".includes(tag) && statOf(git.folder, name)) found.set(name, "skip-worktree");
    if (record.startsWith(submoduleMode, 2)) submodules.push(fromByteString(name));
  }
  return [
    ...[...found].map(([name, code]) => indexWarning(fromByteString(name), code)),
    ...(await dirtyAmong(git, submodules)).map((path) => indexWarning(path, "dirty-submodule")),
  ];
}

async function dirtyAmong(git: GitOptions, submodules: string[]): Promise<string[]> {
  if (submodules.length === 0) return [];
  // Unlike a flag, a setting also reaches the git process in each submodule.
  const config = ["status.showUntrackedFiles=normal"];
  const status = await runGit({ ...git, config }, [
    ...["status", "--porcelain=v2", "-z", "--no-renames", "--ignore-submodules=none", "--"],
    ...submodules.map((path) => `:(literal)${path}`),
  ]);
  const dirty = /^1 .. S.(?:M.|.U)(?: \S+){5} (.*)$/s;
  return splitRecords(status).flatMap((record) => dirty.exec(record)?.[1] ?? []);
}
