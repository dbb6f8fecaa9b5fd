import { unquotePath } from "../git-path.ts";
import { withoutPadding } from "./reader.ts";

/** A path before and after. A side on which the file does not exist has none. */
export type PathPair = [old: string | undefined, next: string | undefined];

/** What a `---` or `+++` line says. */
export interface SideLine {
  /** The path with its prefix, or nothing for `/dev/null`. */
  name: string | undefined;
  /** Whether it has the date that `diff -N` gives a missing file, or svn's label for one. */
  isMarkedMissing: boolean;
}

// A tab comes before the time, or spaces if the text went through a terminal or a mail program.
const timestamp =
  /(?:\t|(?<! ) +)(\d{4}-\d\d-\d\d) (\d\d:\d\d:\d\d(?:\.\d+)?)(?: ([-+]\d\d):?(\d\d))?$/;

/** Reads a `---` or `+++` line. `knownNames` are the paths on the `diff --git` line above it. */
export function readSideLine(line: string, knownNames?: PathPair): SideLine {
  const rest = line.slice(4);
  const tab = rest.indexOf("\t");
  // Tools end a name that holds a space with a tab, so spaces with no tab after them are padding.
  const upToTab = tab >= 0 ? rest.slice(0, tab) : withoutPadding(rest);
  // A name may itself end in a time. With a time after it, a name may also hold a tab.
  const time = knownNames?.includes(upToTab) ? null : timestamp.exec(withoutPadding(rest));
  return {
    name: readName(quotedName(rest) ?? (time ? rest.slice(0, time.index) : upToTab)),
    isMarkedMissing: time ? isEpoch(time) : /\t\((?:nonexistent|revision 0)\)/.test(rest),
  };
}

/** Unquotes a name. `/dev/null` stands for no file. */
export function readName(name: string): string | undefined {
  return name === "/dev/null" ? undefined : unquotePath(name);
}

/** The epoch is printed in local time, so if no zone is given, any zone's epoch counts. */
function isEpoch([, date, time, zoneHours, zoneMinutes]: RegExpExecArray): boolean {
  if (zoneHours) return Date.parse(`${date}T${time}${zoneHours}:${zoneMinutes}`) === 0;
  return /^(?:1970-01-01|1969-12-31) \d\d:\d\d:00(?:\.0+)?$/.test(`${date} ${time}`);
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

/** Drops `a/` and `b/`, or any other first folders if the paths differ only in those. */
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
