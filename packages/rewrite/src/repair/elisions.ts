import { mayBeElision } from "@plandiff/verify";
import { isBlankContext, type TypedHunk, type TypedLine } from "./typed-hunks.ts";

/**
 * Splits a hunk at each line of context that stands for left-out lines. It gives nothing if one of
 * them may stand for changed lines: after a removal, or between two additions.
 */
export function splitAtElisions(
  hunk: TypedHunk,
  isInFile: (text: string) => boolean,
): TypedHunk[] | undefined {
  const parts: TypedLine[][] = [[]];
  for (const line of hunk.lines) {
    if (line.kind === "context" && mayBeElision(line.text) && !isInFile(line.text)) parts.push([]);
    else parts.at(-1)?.push(line);
  }
  if (parts.length === 1) return [hunk];

  const trimmed = parts.map(withoutBlankEdges);
  const mayHideChanges = trimmed.slice(1).some((below, index) => {
    const above = trimmed[index]?.at(-1)?.kind;
    return above === "remove" || (above === "add" && below[0]?.kind === "add");
  });
  if (mayHideChanges) return undefined;
  // Numbers that were counted across an elision mean nothing.
  const pieces = trimmed.map((lines, index) =>
    index === 0 ? lines : lines.map(({ oldLine: _old, newLine: _new, ...line }) => line),
  );
  return pieces
    .filter((lines) => lines.length > 0)
    .map((lines, index) => ({
      section: index === 0 ? hunk.section : "",
      lines,
      followsElision: index > 0,
    }));
}

/** Some lines without the blank context at their top and their bottom. */
export function withoutBlankEdges(lines: TypedLine[]): TypedLine[] {
  const shows = (line: TypedLine): boolean => !isBlankContext(line);
  return lines.slice(Math.max(0, lines.findIndex(shows)), lines.findLastIndex(shows) + 1);
}
