import { unquotePath } from "../git-path.ts";
import { withoutPadding } from "./reader.ts";

/** A path before and after. A side on which the file does not exist has none. */
export type PathPair = [old: string | undefined, next: string | undefined];

const timestamp = /(?<!\s)\s+\d{4}-\d\d-\d\d \d\d:\d\d:\d\d[\d.]*(?: [-+]\d{4})?$/;
// How `diff -N` and svn mark a missing file. The epoch is printed in the local time zone.
const missing = /\t(?:(?:1970-01-01|1969-12-31) \d\d:\d\d:00|\((?:nonexistent|revision 0)\))/;

/**
 * The path on a `---` or `+++` line, with its prefix. A side whose first hunk does not start at 0
 * exists, whatever its date.
 */
export function sidePath(line: string, firstStart?: () => number | undefined): string | undefined {
  return missing.test(line) && !firstStart?.() ? undefined : sideName(line);
}

/** The name on a `---` or `+++` line, whether or not the file exists on that side. */
export function sideName(line: string): string | undefined {
  const rest = line.slice(4);
  const tab = rest.indexOf("\t");
  // Tools end a name that holds a space with a tab, so spaces with no tab after them are padding.
  let name = tab >= 0 ? rest.slice(0, tab) : withoutPadding(rest);
  if (name.includes(":")) name = name.replace(timestamp, "");
  name = quotedName(rest) ?? name;
  return name === "/dev/null" ? undefined : unquotePath(name);
}

function quotedName(text: string): string | undefined {
  return text[0] === '"' ? /^"(?:[^"\\]|\\.)*"/s.exec(text)?.[0] : undefined;
}

const withoutFirstFolder = (path: string): string => path.slice(path.indexOf("/") + 1);

/** The two paths after `diff --git `. Spaces are not quoted, so the split has to be inferred. */
export function gitLinePaths(rest: string): PathPair {
  const exact = splitPaths(rest);
  if (withoutPadding(rest) === rest) return exact;
  // A name that does end in a space does so on both sides.
  const isName =
    exact[0].endsWith(" ") && withoutFirstFolder(exact[0]) === withoutFirstFolder(exact[1]);
  return isName ? exact : splitPaths(withoutPadding(rest));
}

/** The path on a rename or copy line. Spaces at its end count only if `gitLine` has them too. */
export function movedPath(name: string, end: "from" | "to", gitLine = ""): string {
  const confirmed = end === "from" ? gitLine.includes(`${name} `) : gitLine.endsWith(name);
  return unquotePath(confirmed && !name.startsWith('"') ? name : withoutPadding(name));
}

function splitPaths(rest: string): [old: string, next: string] {
  const splitAt = (at: number): [string, string] => [
    unquotePath(rest.slice(0, at)),
    unquotePath(rest.slice(at + 1)),
  ];
  const first = quotedName(rest);
  if (first) return splitAt(first.length);
  if (rest.endsWith('"')) return splitAt(rest.indexOf(' "'));

  const space = rest.indexOf(" ");
  if (space >= 0 && !rest.includes(" ", space + 1)) return splitAt(space);

  const middle = rest.length >> 1;
  const spaces = [...rest.slice(0, 8192).matchAll(/ /g)].map((match) => match.index);
  const sameName = [middle, ...spaces].find((at) => {
    const [old, next] = splitAt(at);
    return rest[at] === " " && withoutFirstFolder(old) === withoutFirstFolder(next);
  });
  const at = sameName ?? spaces.find((index) => rest.startsWith(" b/", index)) ?? spaces[0];
  return at === undefined ? [rest, rest] : splitAt(at);
}

/** Drops `a/` and `b/`, or whatever other first folder is all that tells the two paths apart. */
export function withoutPrefixes([old, next]: PathPair): PathPair {
  const prefixed =
    ((old?.startsWith("a/") ?? true) && (next?.startsWith("b/") ?? true)) ||
    (old !== next &&
      old?.includes("/") &&
      next?.includes("/") &&
      withoutFirstFolder(old) === withoutFirstFolder(next));
  return prefixed
    ? [old && withoutFirstFolder(old), next && withoutFirstFolder(next)]
    : [old, next];
}
