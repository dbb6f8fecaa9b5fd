import { type DiffLine, plural } from "@plandiff/core";
import type { DiffBlock } from "@plandiff/plan";
import type { TextFile } from "@plandiff/verify";
import { mayBeElision } from "@plandiff/verify";
import type { HunkToWrite } from "../block/edit-block.ts";
import { splitAtElisions, withoutBlankEdges } from "./elisions.ts";
import { indentAddedLines, isOffByColumn, type MatchedLine } from "./indentation.ts";
import { toLooseFile } from "./loose-file.ts";
import { placeLoosely, type Refusal, withEmptyLinesAdded } from "./place-loosely.ts";
import { canBeQuoted, quoteFile } from "./quote-file.ts";
import { isUnmarked, type TypedHunk, typedHunks } from "./typed-hunks.ts";

/** The hunks that a diff was meant to have, and what had to change, as the clauses of a sentence. */
export interface RepairedDiff {
  hunks: HunkToWrite[];
  changes: string[];
}

/**
 * Works out from the file what a malformed or misquoted diff means. Context and removed lines become
 * the file's own. Added lines stay as they are, but for indentation that the others prove wrong.
 */
export function repairDiff(
  block: DiffBlock,
  file: TextFile | undefined,
): RepairedDiff | Refusal | undefined {
  const typed = typedHunks(block);
  if (!typed) return undefined;
  if (!file) return repairNewFile(typed);
  const showsNoLines = typed.every(({ lines }) => lines.every(({ text }) => mayBeElision(text)));
  if (block.diff.status === "deleted" && showsNoLines) return fillDeletion(block, file);

  const loose = toLooseFile(file);
  const pieces = typed.map((hunk) => splitAtElisions(hunk, loose.has));
  if (pieces.includes(undefined)) {
    return { reason: "a line that leaves code out may stand for changed lines" };
  }
  const placed = placeLoosely(
    pieces.flatMap((each) => each ?? []),
    loose,
  );
  if ("reason" in placed) return placed;

  const quoted = quoteFile(block, file);
  const matched = placed.map(({ at, lines }) => {
    let next = at;
    return lines.map((line): MatchedLine => {
      if (line.kind === "add") return line;
      const { text, ...ending } = quoted(next++);
      return { ...line, ...ending, actual: text };
    });
  });
  if (matched.some((lines, index) => mayBeContext(lines, placed[index]?.at ?? 0, file))) {
    return { reason: "a line that starts with `+` may be context that has no marker" };
  }
  const isColumnUnclear = matched.flat().some(isOffByColumn);
  const hunks: HunkToWrite[] = [];
  for (const [index, { at, section }] of placed.entries()) {
    const indented = indentAddedLines(matched[index] ?? [], file, isColumnUnclear);
    if (!indented) return { reason: "the indentation of its added lines can be read in two ways" };
    const lines = indented.map((line) => ({ ...line, text: line.actual ?? line.text }));
    if (!canBeQuoted(lines)) return undefined;
    hunks.push({ at, section, lines });
  }
  if (hasAmbiguousAnnotation(block, hunks)) {
    return { reason: 'two hunks have the line that an annotation names, so write `on="…"` there' };
  }
  return { hunks, changes: describeChanges(typed, matched.flat(), hunks) };
}

/** Where context has no markers, a `+` at a hunk's edge may be part of the file's own line. */
function mayBeContext(lines: MatchedLine[], at: number, file: TextFile): boolean {
  const end = at + lines.filter(({ kind }) => kind !== "add").length;
  const above = lines[lines.findIndex(({ kind }) => kind !== "add") - 1];
  const below = lines[lines.findLastIndex(({ kind }) => kind !== "add") + 1];
  return (
    (above !== undefined && above.typed === file.lines[at - 1]?.text) ||
    (below !== undefined && below.typed === file.lines[end]?.text)
  );
}

/** A file that does not exist has no context, so an empty line among its lines is added too. */
function repairNewFile([hunk, ...others]: TypedHunk[]): RepairedDiff | undefined {
  const lines = withEmptyLinesAdded(withoutBlankEdges(hunk?.lines ?? []));
  const unmarked = lines.filter(({ typed }) => typed === "").length;
  if (others.length > 0 || unmarked === 0 || lines.some(({ kind }) => kind !== "add")) {
    return undefined;
  }
  const changes = [`marked ${plural(unmarked, "empty line")} as added`];
  return { hunks: [{ at: 0, section: "", lines }], changes };
}

function fillDeletion(block: DiffBlock, file: TextFile): RepairedDiff | undefined {
  const quoted = quoteFile(block, file);
  const lines = file.lines.map((_, index): DiffLine => ({ ...quoted(index), kind: "remove" }));
  if (!canBeQuoted(lines)) return undefined;
  const hunks = lines.length > 0 ? [{ at: 0, section: "", lines }] : [];
  return { hunks, changes: [`filled in the ${plural(lines.length, "line")} of the deleted file`] };
}

function describeChanges(
  typed: TypedHunk[],
  matched: MatchedLine[],
  hunks: HunkToWrite[],
): string[] {
  const written = hunks.flatMap(({ lines }) => lines);
  const counts = { marked: 0, indented: 0, corrected: 0 };
  for (const [index, line] of matched.entries()) {
    const { text = "", kind } = written[index] ?? {};
    const lacksMarker = isUnmarked(line) || (text !== "" && text === line.typed);
    if (lacksMarker || (kind === "add" && line.typed === "")) counts.marked++;
    if (text === line.text || text === line.typed) continue;
    counts[text.trimStart() === line.text.trimStart() ? "indented" : "corrected"]++;
  }
  const dropped = typed.flatMap(({ lines }) => lines).length - matched.length;
  return [
    counts.marked > 0 && `gave ${plural(counts.marked, "line")} a marker`,
    counts.indented > 0 && `corrected the indentation of ${plural(counts.indented, "line")}`,
    counts.corrected > 0 && `took ${plural(counts.corrected, "misquoted line")} from the file`,
    dropped > 0 && `left out ${plural(dropped, "line")} that no hunk needs`,
    dropped < 0 && `put in ${plural(-dropped, "line")} that the context left out`,
    `numbered ${plural(hunks.length, "hunk")} by the code`,
  ].filter((change) => change !== false);
}

/** Whether an annotation names a number that several of these lines had, as when hunks overlap. */
function hasAmbiguousAnnotation(
  { annotations }: DiffBlock,
  hunks: readonly HunkToWrite[],
): boolean {
  const lines = hunks.flatMap((hunk) => hunk.lines);
  return annotations.some(({ side, start, end }) =>
    [start, end].some(
      (number) => lines.filter((line) => line[`${side}Line`] === number).length > 1,
    ),
  );
}
