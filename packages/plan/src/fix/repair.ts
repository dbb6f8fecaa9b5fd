import type { Problem, Rule } from "@plandiff/core";
import { createDocument, pointAt } from "../source/document.ts";
import { applyEdits, compatibleRepairs } from "./apply-edits.ts";

/** A problem that was repaired. */
export interface Fix {
  rule: Rule;
  /** What was wrong. */
  message: string;
  /** Where it was, counted in the repaired text. */
  line: number;
  column: number;
  /** Each piece of text that was replaced, in order. */
  changes: { from: string; to: string }[];
  /** What the changes did, in a sentence, where they are too many to read. */
  summary?: string;
}

/** A text, and its problems. Those with `edits` can be repaired. */
interface Inspection {
  source: string;
  problems: readonly Problem[];
}

/** A guard against two repairs that undo each other. Real chains of repairs are much shorter. */
const maxRounds = 20;

/**
 * Applies all available repairs and inspects the result again, since one repair can reveal another.
 * Returns the last inspection, and the fixes in source order.
 */
export async function repair<Result extends Inspection>(
  first: Result,
  inspect: (source: string) => Promise<Result>,
): Promise<{ result: Result; fixes: Fix[] }> {
  const made: Omit<Fix, "line" | "column">[] = [];
  let offsets: number[] = [];
  let result = first;

  for (let round = 0; round < maxRounds; round++) {
    const { source, problems } = result;
    const repairs = compatibleRepairs(source, problems);
    if (repairs.length === 0) break;
    for (const { rule, message, place, edits, editSummary } of repairs) {
      const changes = edits.map(({ start, end, text }) => ({
        from: source.slice(start, end),
        to: text,
      }));
      made.push({ rule, message, changes, ...(editSummary && { summary: editSummary }) });
      offsets.push(place.start.offset);
    }
    const edits = repairs.flatMap((each) => each.edits);
    const edited = applyEdits(source, edits, offsets);
    offsets = edited.offsets;
    result = await inspect(edited.text);
  }
  if (result.source === first.source) return { result, fixes: [] };

  const document = createDocument(result.source);
  const fixes = made.map((fix, index): Fix => {
    const { line, column } = pointAt(document, offsets[index] ?? 0);
    return { line, column, ...fix };
  });
  return { result, fixes: fixes.sort((a, b) => a.line - b.line || a.column - b.column) };
}
