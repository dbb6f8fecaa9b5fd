import type { Edit, Problem } from "@plandiff/core";

/** A problem that has edits to fix it. */
export type Repair = Problem & { edits: Edit[] };

/**
 * The repairs that can be made together, each with all of its edits. One that touches the text
 * of an earlier one is left out, since it was worked out for text that is about to change.
 */
export function compatibleRepairs(source: string, problems: readonly Problem[]): Repair[] {
  const taken = new Uint8Array(source.length + 1);
  return problems.flatMap((problem) => {
    const edits = (problem.edits ?? [])
      .filter(({ start, end, text }) => source.slice(start, end) !== text)
      .sort(inOrder);
    const touches = edits.some(({ start, end }) => taken.subarray(start, end + 1).includes(1));
    if (edits.length === 0 || touches) return [];
    for (const { start, end } of edits) taken.fill(1, start, end + 1);
    return [{ ...problem, edits }];
  });
}

/** Makes edits that do not overlap, and tells where each of `offsets` lies afterwards. */
export function applyEdits(
  source: string,
  edits: readonly Edit[],
  offsets: readonly number[],
): { text: string; offsets: number[] } {
  const waiting = [...offsets.entries()].sort(([, a], [, b]) => b - a);
  const moved: number[] = [];
  let text = "";
  let at = 0;
  const last: Edit = { start: source.length, end: Infinity, text: "" };
  for (const edit of [...edits.toSorted(inOrder), last]) {
    // An offset inside what is replaced goes to the start of the replacement.
    for (let next = waiting.at(-1); next; next = waiting.at(-1)) {
      const [index, offset] = next;
      if (offset > edit.start && offset >= edit.end) break;
      moved[index] = text.length + Math.min(offset, edit.start) - at;
      waiting.pop();
    }
    text += source.slice(at, edit.start) + edit.text;
    at = edit.end;
  }
  return { text, offsets: moved };
}

function inOrder(a: Edit, b: Edit): number {
  return a.start - b.start || a.end - b.end;
}
