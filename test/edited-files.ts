import { compareFiles, formatHunks } from "@plandiff/diff";
import fc from "fast-check";
import { planFor } from "./cli/verify-setup.ts";

// Repeated lines are where two merges, or a merge and a search, are most likely to disagree.
const line = fc.oneof(
  fc.constantFrom("a\n", "}\n", "\n"),
  fc.noBias(fc.nat(999)).map((n) => `line ${n}\n`),
);

/** The lines of a file. */
export const someLines = fc.array(line, { minLength: 4, maxLength: 40, size: "max" });

/** A few edits to a file. */
export const someEdits = fc.array(
  fc.record({
    at: fc.noBias(fc.nat(99)),
    remove: fc.nat(2),
    add: fc.array(line, { maxLength: 2 }),
  }),
  { minLength: 1, maxLength: 2 },
);

/** Some lines after edits. */
export const edited = (lines, edits) =>
  edits.reduce(
    (text, { at, remove, add }) => text.toSpliced(at % (text.length + 1), remove, ...add),
    lines,
  );

/** A plan with a diff for each round of edits and a paragraph above it, and the lines that it gives. */
export function planOfEdits(file, base, rounds) {
  let [source, lines] = ["", base];
  for (const [index, edits] of rounds.entries()) {
    const next = edited(lines, edits);
    const { hunks } = compareFiles({ text: lines.join("") }, { text: next.join("") });
    const diff = `--- a/${file}\n+++ b/${file}\n${formatHunks(hunks)}`;
    if (hunks.length > 0) source += `Step ${index} of ${file}.\n\n${planFor(file, diff)}`;
    lines = next;
  }
  return { source, lines };
}

/** The paragraphs that `planOfEdits` writes. */
export const proseOf = (source) => source.match(/^Step .*/gm);
