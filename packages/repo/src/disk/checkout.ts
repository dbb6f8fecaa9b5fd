import { existsSync } from "node:fs";
import { readdir, readFile } from "node:fs/promises";
import { join, resolve } from "node:path";
import { findGitRoot, gitFolderOf } from "@plandiff/system";

/** Facts about a folder that are read from git's own files, without running git. */
export interface Checkout {
  /** Whether the executable bit of its files is meaningful. */
  hasModes: boolean;
  /** Whether git may leave tracked files off the disk. */
  isSparse: boolean;
  /** Whether a folder inside it, given as an absolute path, belongs to another repository. */
  isSubmodule(folder: string): Promise<boolean>;
}

/** Describes a folder, which need not be in a repository. */
export async function describeCheckout(folder: string): Promise<Checkout> {
  const root = findGitRoot(folder);
  const hasModes = process.platform !== "win32";
  if (root === undefined) return { hasModes, isSparse: false, isSubmodule: async () => false };

  const config = await readConfig(root);
  const modules = await readIfPresent(join(root, ".gitmodules"));
  const declared = valuesOf(modules, "path").map((path) => resolve(root, path));
  return {
    hasModes: hasModes && (flagOf(config, "filemode") ?? true),
    isSparse: flagOf(config, "sparsecheckout") ?? false,
    // A submodule that was never initialised is an empty folder.
    isSubmodule: async (path) =>
      existsSync(join(path, ".git")) ||
      (declared.includes(path) && (await readdir(path)).length === 0),
  };
}

/** The repository's settings, followed by those of this working tree alone. */
async function readConfig(root: string): Promise<string> {
  const own = await gitFolderOf(root);
  const common = resolve(own, (await readIfPresent(join(own, "commondir"))).trim());
  const files = [join(common, "config"), join(own, "config.worktree")];
  return (await Promise.all(files.map(readIfPresent))).join("\n");
}

function flagOf(config: string, key: string): boolean | undefined {
  const value = valuesOf(config, key).at(-1);
  return value === undefined ? undefined : !/^(?:false|no|off|0)$/i.test(value);
}

function valuesOf(config: string, key: string): string[] {
  const setting = new RegExp(`^[ \\t]*${key}[ \\t]*=(.*)`, "gim");
  return [...config.matchAll(setting)].map(([, value = ""]) => value.trim().replaceAll('"', ""));
}

function readIfPresent(path: string): Promise<string> {
  return readFile(path, "utf8").catch(() => "");
}
