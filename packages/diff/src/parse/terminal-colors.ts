import type { Edit } from "@plandiff/core";
import { createReader, lineSpan, type Reader, report } from "./reader.ts";

const code = String.raw`\x1b\[[\d;:]*[mK]`;
const anyCode = new RegExp(code, "g");
const leadingCode = new RegExp(`^${code}`);
// Git colours the marker, the indentation and trailing white space, and resets at the end.
const leadingCodes = new RegExp(`^(?:${code})*[-+ ]?(?:${code}|[ \\t])*`);

/**
 * Reports colour codes, if any line starts with one, and returns a reader over the same lines
 * without them.
 */
export function stripTerminalColors(reader: Reader): Reader | undefined {
  if (!reader.text.includes("\x1b")) return undefined;
  const first = reader.lines.findIndex((line) => leadingCode.test(line));
  if (first < 0) return undefined;

  const edits: Edit[] = [];
  let certain = true;
  for (const [index, line] of reader.lines.entries()) {
    const { start } = lineSpan(reader, index);
    const isHunkHeader = line.replace(leadingCode, "").startsWith("@@");
    const contentStart = leadingCodes.exec(line)?.[0].length ?? 0;
    const contentEnd = endOfContent(line);
    for (const { index: at, 0: found } of line.matchAll(anyCode)) {
      if (!isHunkHeader && at >= contentStart && at < contentEnd) certain = false;
      edits.push({ start: start + at, end: start + at + found.length, text: "" });
    }
  }
  report(reader, first, {
    rule: "terminal-colors",
    message: "Found terminal colour codes around the markers, expected plain text",
    hint: certain
      ? "Make the diff with `git diff --no-color`."
      : "Make the diff again with `git diff --no-color`: the codes inside its lines may belong to the file.",
    ...(certain && { edits }),
  });
  return createReader(reader.text.replace(anyCode, ""));
}

function endOfContent(line: string): number {
  return line.replace(anyCode, (found) => " ".repeat(found.length)).trimEnd().length;
}
