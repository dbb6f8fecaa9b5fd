import type { Hunk } from "@plandiff/core";
import { sideLines } from "@plandiff/diff";
import {
  type Change,
  declaredPlace,
  growth,
  isCertain,
  type Match,
  type Outcome,
  type Step,
  showsWhole,
} from "@plandiff/verify";
import { type BlockEdit, editBlock, type HunkToWrite, numberHunks } from "./edit-block.ts";

/**
 * Gives each hunk the header that git would write for the place where it was found. There is no
 * answer if that place is a guess, or if an annotation would lose its lines.
 */
export function renumber({ plan, before }: Outcome, step: Step): BlockEdit | undefined {
  const { change, match } = step;
  const { block } = change;
  const { hunks } = block.diff;
  if (!match || !isCertain(step) || hunks.some(({ lines }) => lines.length === 0)) return undefined;
  if (hasRightNumbers(step, match)) return { parts: [], isRewritten: false, lost: [] };
  const placed = placedHunks(change, match);
  const { header } = numberHunks(placed)[0] ?? {};
  // A bare `-0,0` would turn lines for the top of a file into a new file.
  const isInsertion = header?.oldStart === 0 && hunks[0]?.header?.oldStart !== 0;
  const size = before.get(change.paths.old ?? "")?.lines.length ?? 0;
  const hasMore = size > (match.side === "new" ? (header?.newCount ?? 0) : 0);
  if (!areInOrder(placed) || (isInsertion && hasMore && !showsWhole(change, "new")))
    return undefined;
  const edit = editBlock(plan.source, block, { hunks: placed });
  return edit.lost.length > 0 ? undefined : edit;
}

/** A second diff of a file may count from the file as it was, and its new side from the result. */
function hasRightNumbers({ change, drifts }: Step, { side, places }: Match): boolean {
  let grown = 0;
  return change.hunks.every((hunk, index) => {
    const [old, next] = [declaredPlace(hunk, "old"), declaredPlace(hunk, "new")];
    const gap = old === undefined || next === undefined ? undefined : next - old - grown;
    grown += growth(hunk);
    const place = places[index];
    // A new start that counts the diffs above can only mean the line that it names.
    const countsDrift = gap === drifts[index] && (side === "old" || place?.at === next);
    return place?.offset === 0 && (gap === 0 || countsDrift);
  });
}

/** A change's hunks, each with the index at which it starts in the file before the change. */
export function placedHunks(
  { block, hunks }: Change,
  { side, places }: Match,
): Required<HunkToWrite>[] {
  let grown = 0;
  return hunks.map((hunk, index) => {
    const { header, lines } = block.diff.hunks[index] as Hunk;
    const at = (places[index]?.at ?? 0) - hunk.skipped - (side === "new" ? grown : 0);
    grown += growth(hunk);
    return { at, section: header?.section ?? "", lines };
  });
}

function areInOrder(hunks: readonly Required<HunkToWrite>[]): boolean {
  let reached = 0;
  return hunks.every(({ at, lines }) => {
    const follows = at >= reached;
    reached = at + sideLines(lines, "old").length;
    return follows;
  });
}
