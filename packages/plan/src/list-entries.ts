import type { ListEntry, Plan } from "./model.ts";

/** The entries of all of a plan's lists, in order. */
export function listEntries({ lists }: Pick<Plan, "lists">): ListEntry[] {
  return lists.flatMap((list) => list.entries);
}

/** Whether an entry stands for any number of files, and not for one. */
export function isPattern({ path }: Pick<ListEntry, "path">): boolean {
  return path.includes("*") || path.endsWith("/");
}

/**
 * Whether an entry covers a path from the repository's root. `*` stays within one name, `**` does
 * not, and a final `/` is all of a folder. It reads the path once for each part of the pattern, and
 * never backtracks.
 */
export function entryMatches(entry: Pick<ListEntry, "path">, path: string): boolean {
  const text = path.normalize();
  const pattern = entry.path.normalize().replace(/\/$/, "/**");
  if (!pattern.includes("*")) return pattern === text;

  // The offsets in the path at which the parts so far can end, in ascending order.
  let ends = [0];
  for (const [part] of pattern.matchAll(/(?<=^|\/)\*{2,}\/|\*+|[^*]+/g)) {
    ends = part.startsWith("*")
      ? afterWildcard(part, text, ends)
      : ends.filter((at) => text.startsWith(part, at)).map((at) => at + part.length);
    if (ends.length === 0) return false;
  }
  return ends.at(-1) === text.length;
}

function afterWildcard(wildcard: string, text: string, starts: readonly number[]): number[] {
  const isStart = new Set(starts);
  const ends: number[] = [];
  let isOpen = false;
  for (let at = starts[0] ?? 0; at <= text.length; at++) {
    const followsSlash = text[at - 1] === "/";
    isOpen = isStart.has(at) || (isOpen && !(wildcard === "*" && followsSlash));
    // With its slash, the wildcard stands for whole folders, or for none.
    if (isOpen && (!wildcard.endsWith("/") || followsSlash || isStart.has(at))) ends.push(at);
  }
  return ends;
}
