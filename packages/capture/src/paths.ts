import { realpathSync } from "node:fs";
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from "node:path";

/** Makes a path absolute, and resolves the links in the part of it that exists. */
export function resolveLinks(path: string): string {
  const absolute = resolve(path);
  try {
    return realpathSync.native(absolute);
  } catch {
    return dirname(absolute) === absolute ? absolute : resolveParentLinks(absolute);
  }
}

/** Whether an absolute path is `folder` itself or lies below it. */
export function isInside(folder: string, path: string): boolean {
  const steps = relative(folder, path);
  return steps.split(sep)[0] !== ".." && !isAbsolute(steps);
}

/** Keeps the absolute paths that lie below `root`, as git names them. A link adds its target too. */
export function pathsBelow(root: string, paths: readonly string[]): string[] {
  return [...new Set(paths.flatMap((path) => [resolveParentLinks(path), resolveLinks(path)]))]
    .filter((path) => isInside(root, path))
    .flatMap((path) => relative(root, path).replaceAll(sep, "/") || []);
}

function resolveParentLinks(path: string): string {
  return join(resolveLinks(dirname(path)), basename(path));
}
