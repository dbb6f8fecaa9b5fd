import { hasWords } from "@plandiff/core";
import { distance } from "fastest-levenshtein";
import { firstDifference, placesOf, type Search } from "../match/search.ts";

/** A line with more places than this, such as a closing brace, says little about where a hunk is. */
const tooCommon = 50;
/** How many of a hunk's lines are looked for, which bounds the time for a very long one. */
const mostVoters = 200;
/** How far from the stated place a line that is only similar is looked for. */
const similarityReach = 1000;

/**
 * Where lines that a file does not have come closest to matching. Ties go to `near`. There is no
 * such place if nothing in the file resembles them.
 */
export function closestPlace(search: Search, near: number): number | undefined {
  const telling = [...search.wanted.entries()]
    .filter(([, { text }]) => hasWords(text))
    .slice(0, mostVoters);
  const votes = new Map<number, number>();
  for (const [index, { text }] of telling) {
    const places: number[] = [];
    for (const at of placesOf(search.file, text)) if (places.push(at) > tooCommon) break;
    if (places.length > tooCommon) {
      const [nearby] = placesOf(search.file, text, near + index);
      if (nearby === near + index) votes.set(near, (votes.get(near) ?? 0) + 1 / tooCommon);
      continue;
    }
    for (const at of places)
      votes.set(at - index, (votes.get(at - index) ?? 0) + 1 / places.length);
  }
  const ranked = [...votes]
    .sort(([a, forA], [b, forB]) => forB - forA || Math.abs(a - near) - Math.abs(b - near))
    .map(([at]) => at);
  const [best] = ranked;
  if (best === undefined) return mostSimilarPlace(search, telling.slice(0, 3), near);

  // Where the file gained or lost a line midway, most votes may go to the half after it.
  return ranked
    .filter((at) => Math.abs(at - best) <= search.wanted.length)
    .slice(0, tooCommon)
    .reduce((a, b) => (firstDifference(search, b) > firstDifference(search, a) ? b : a));
}

function mostSimilarPlace(
  { file }: Search,
  wanted: readonly [index: number, line: { text: string }][],
  near: number,
): number | undefined {
  const from = Math.max(0, Math.min(near, file.lines.length) - similarityReach);
  const nearby = file.lines.slice(from, near + similarityReach);
  const start = (text: string): string => text.trim().slice(0, 200);
  // At most two characters in five may differ.
  let best: { at?: number; share: number } = { share: 0.4 };
  for (const [index, line] of wanted) {
    const own = start(line.text);
    for (const [offset, { text }] of nearby.entries()) {
      const other = start(text);
      const length = Math.max(own.length, other.length);
      if (Math.abs(own.length - other.length) >= best.share * length) continue;
      const share = distance(own, other) / length;
      if (share < best.share) best = { at: from + offset - index, share };
    }
  }
  return best.at;
}
