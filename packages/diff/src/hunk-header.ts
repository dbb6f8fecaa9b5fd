import type { HunkHeader } from "@plandiff/core";

const pattern = /^@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@ ?(.*)$/s;

/** The start of an `@@` line that stands in for a header that its author did not work out. */
export const placeholderHeader = /^@@[\s.…]*(?:@@|$)/;

/** Reads an `@@` line. A number too large to be exact comes back as an unsafe integer. */
export function parseHunkHeader(line: string): HunkHeader | undefined {
  const match = pattern.exec(line);
  if (!match) return undefined;
  return {
    oldStart: toNumber(match[1]),
    oldCount: toNumber(match[2]),
    newStart: toNumber(match[3]),
    newCount: toNumber(match[4]),
    section: match[5] ?? "",
  };
}

/** A count that is left out is 1. This reads the digits itself, because `Number` is slower. */
function toNumber(digits = "1"): number {
  let value = 0;
  for (let at = 0; at < digits.length; at++) value = value * 10 + (digits.charCodeAt(at) - 48);
  return value;
}

/** The `@@ … @@` part of a header as git writes it, which leaves out a count of 1. */
export function formatHunkRanges({ oldStart, oldCount, newStart, newCount }: HunkHeader): string {
  const range = (start: number, count: number): string =>
    count === 1 ? `${start}` : `${start},${count}`;
  return `@@ -${range(oldStart, oldCount)} +${range(newStart, newCount)} @@`;
}

/** A whole `@@` line, with its section text. */
export function formatHunkHeader(header: HunkHeader): string {
  return header.section
    ? `${formatHunkRanges(header)} ${header.section}`
    : formatHunkRanges(header);
}
