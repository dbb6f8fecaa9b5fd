import { type DiffLine, type Finding, quote, type TextLine } from "@plandiff/core";
import { commonLines } from "@plandiff/diff";
import type { TextFile } from "../files/text-file.ts";
import { type Change, declaredPlace, searchFor } from "../match/change.ts";
import { showsWhole } from "../match/match-change.ts";
import { findLines } from "../match/search.ts";
import { closestPlace } from "../report/closest-place.ts";

/** A line that a step shows, and that the code no longer has. */
export interface Drift {
  /** The step that is to blame, as far as is known, and its line. */
  change: Change;
  line: DiffLine;
  finding: Finding;
}

/** How many lines the code may have gained inside a hunk. */
const slack = 20;

/**
 * Puts a step's new side back into a file from which it has drifted, so that the steps before it
 * can be compared too. It gives each line that it had to put back, or nothing if no place in the
 * file resembles a hunk.
 */
export function restoreLines(change: Change, file: TextFile): Map<TextLine, Drift> | undefined {
  const drifts = new Map<TextLine, Drift>();
  const isWhole = showsWhole(change, "new");
  for (const hunk of change.hunks) {
    const search = searchFor(change, file, hunk, "new");
    if (!isWhole && (hunk.new.length === 0 || !findLines(search).next().done)) continue;
    const near = isWhole ? 0 : closestPlace(search, declaredPlace(hunk, "new") ?? 0);
    if (near === undefined) return undefined;

    const from = Math.max(0, near);
    const window = isWhole ? file.lines : file.lines.slice(from, from + hunk.new.length + slack);
    const kept = commonLines(
      hunk.new.map(({ text }) => text),
      window.map(({ text }) => text),
    );
    let next = 0;
    const restored = hunk.new.map((line, index) => {
      const at = kept[index] ?? -1;
      const isLastOfFile = isWhole && index === hunk.new.length - 1;
      // The code has lines here that the step does not show, or has another line in this one's place.
      const isSplit = at > next || (isLastOfFile && at >= 0 && at < window.length - 1);
      const other = at < 0 && !kept.includes(next) ? window[next] : undefined;
      const own = window[at] ?? { text: line.text, cr: file.usesCrlf || undefined };
      const extra = window[at > next ? next : at + 1];
      next = at >= 0 ? at + 1 : next + (other ? 1 : 0);
      if (at < 0 || isSplit) {
        drifts.set(own, {
          change,
          line,
          finding: describe(line, change, isSplit ? { extra } : { other }),
        });
      }
      return own;
    });
    file.lines = [
      ...file.lines.slice(0, from),
      ...restored,
      ...(isWhole ? [] : file.lines.slice(from + next)),
    ];
    file.hashes = undefined;
  }
  return drifts;
}

function describe(
  line: TextLine,
  { block }: Change,
  { other, extra }: { other?: TextLine; extra?: TextLine },
): Finding {
  const file = quote(block.file);
  let expected = `it in ${file}, which no longer has it`;
  if (other) expected = `${quote(other.text)}, which ${file} has there now`;
  if (extra) expected = `also ${quote(extra.text)}, which ${file} has beside it now`;
  return {
    rule: "conflict",
    message: `Found ${quote(line.text)}, expected ${expected}`,
    hint: "No later step changes this line. Correct it here, and in the later steps that quote it.",
  };
}
