import { isAbsolute, relative, resolve, sep } from "node:path";

/** The argument that stands for standard input or standard output. */
export const standardStream = "-";

/**
 * Formats a path for reports, with `/`. Only an absolute path outside this folder stays absolute.
 */
export function displayPath(path: string): string {
  if (path === standardStream) return "<stdin>";
  if (path === "") return '""';
  const fromHere = relative(".", path) || ".";
  const elsewhere = isAbsolute(path) && fromHere.split(sep)[0] === "..";
  return (elsewhere ? resolve(path) : fromHere).replaceAll(sep, "/");
}
