import type { FileEntry } from "../../protocol.ts";

/** The entry that a file has after an update, whatever it is called by then. */
export function successorOf(
  path: string,
  before: readonly FileEntry[],
  after: readonly FileEntry[],
): FileEntry | undefined {
  const same = after.find((each) => each.path === path);
  const file = before.find((each) => each.path === path);
  if (same || !file) return same;
  const known = new Set(before.map((each) => each.path));
  const arrivals = after.filter((each) => !known.has(each.path));
  // A new file has no old path, so only its lines tell that it is the same one.
  const isSame = (each: FileEntry): boolean =>
    file.status === "added"
      ? each.linesKey === file.linesKey
      : (each.oldPath ?? each.path) === (file.oldPath ?? file.path);
  const [only, ...more] = arrivals.filter(isSame);
  return more.length === 0 ? only : undefined;
}
