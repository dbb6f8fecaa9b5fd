import { isBlankContext, type TypedHunk, type TypedLine } from "./typed-hunks.ts";

const comment = /^(?:\/\/+|#+|--|;+|%|\{?\/\*+|<!--)\s*(.*?)\s*(?:\*\/\}?|-->)?$/;
const onlyDots = /^[[(]?(?:\.{3,}|…|⋮)[\])]?$/;
const dotsAndWords = /^[[(]?(?:\.{3}|…)\s|(?:\.{3}|…)[\])]?$/;
const standIn = /\b(?:existing|unchanged|rest of|remaining|same as|as before|omitted)\b/i;

/** Whether a line could stand for lines that its author left out, as `// ... existing code` does. */
export function mayBeElision(line: string): boolean {
  const text = line.trim();
  const remark = comment.exec(text)?.[1];
  if (remark === undefined) return onlyDots.test(text) || /^(?:\.{3}|…)\s/.test(text);
  return /^[[(]?(?:\.{3}|…|⋮)/.test(remark) || standIn.test(remark);
}

/** Whether an added line can hardly be meant as code. Python and YAML have a use for `...`. */
export function isElision(line: string, path: string): boolean {
  const text = line.trim();
  const remark = comment.exec(text)?.[1];
  if (onlyDots.test(remark ?? text)) return remark !== undefined || !/\.(?:pyi?|ya?ml)$/.test(path);
  const hasDots = remark === undefined ? /^(?:\.{3}|…)\s/ : /^(?:\.{3}|…)/;
  return standIn.test(text) && (hasDots.test(remark ?? text) || dotsAndWords.test(remark ?? ""));
}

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
