import type { Problem, Rule } from "@plandiff/core";
import { createDocument, pointAt } from "../source/document.ts";
import { applyEdits, compatibleRepairs } from "./apply-edits.ts";

/** Finds the problems of a text. Those with `edits` get repaired. */
export type FindProblems = (source: string) => Problem[] | Promise<Problem[]>;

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
}

/** A text after its repairs. */
export interface Fixed {
  text: string;
  /** From the top of the text down. */
  fixed: Fix[];
  /** What is found in `text`. */
  problems: Problem[];
}

/** Far more than the longest chain of repairs, so it only stops two that undo each other. */
const maxRounds = 20;

/** Makes every repair that `find` offers, and asks again, since one repair can uncover the next. */
export async function fixSource(source: string, find: FindProblems): Promise<Fixed> {
  const made: Omit<Fix, "line" | "column">[] = [];
  let offsets: number[] = [];
  let text = source;
  let problems = await find(text);

  for (let round = 0; round < maxRounds; round++) {
    const repairs = compatibleRepairs(text, problems);
    if (repairs.length === 0) break;
    for (const { rule, message, place, edits } of repairs) {
      const changes = edits.map((edit) => ({
        from: text.slice(edit.start, edit.end),
        to: edit.text,
      }));
      made.push({ rule, message, changes });
      offsets.push(place.start.offset);
    }
    const edits = repairs.flatMap((repair) => repair.edits);
    ({ text, offsets } = applyEdits(text, edits, offsets));
    problems = await find(text);
  }
  if (text === source) return { text, fixed: [], problems };

  const document = createDocument(text);
  const fixed = made.map((fix, index): Fix => {
    const { line, column } = pointAt(document, offsets[index] ?? 0);
    return { line, column, ...fix };
  });
  return { text, fixed: fixed.sort((a, b) => a.line - b.line || a.column - b.column), problems };
}
