import { realpath } from "node:fs/promises";
import { basename, dirname, isAbsolute, join, relative, sep } from "node:path";

/** Those of some absolute paths that lie below `root`, as git names them. They need not exist. */
export async function pathsBelow(root: string, paths: readonly string[]): Promise<string[]> {
  // A link is left out along with what it leads to.
  const real = await Promise.all(paths.flatMap((path) => [inRealFolder(path), resolveLinks(path)]));
  return [...new Set(real)]
    .map((path) => relative(root, path).replaceAll(sep, "/"))
    .filter((path) => path !== "" && !isAbsolute(path) && path.split("/")[0] !== "..");
}

function resolveLinks(path: string): Promise<string> {
  return realpath(path).catch(() => inRealFolder(path));
}

async function inRealFolder(path: string): Promise<string> {
  return dirname(path) === path ? path : join(await resolveLinks(dirname(path)), basename(path));
}
