import type { Edit } from "@plandiff/core";
import type { FenceBody } from "../source/fence-body.ts";
import { lineEnd, lineStart, nextLineStart } from "../source/span.ts";

/**
 * The edits that replace a fence's lines, from `fenceLine` to its end, by `text`, in which each line
 * ends in LF. The new lines get the plan's indentation and line endings, and the fence gets longer
 * if one of them would close it.
 */
export function rewriteFence(
  source: string,
  fence: FenceBody,
  fenceLine: number,
  text: string,
): Edit[] {
  const { start, end } = fence.span;
  const ending = source.slice(lineEnd(source, start), nextLineStart(source, start));
  const prefix = source.slice(lineStart(source, start), start).replace(/[^\t>]/g, " ");
  const [marks = ""] = /^(?:`+|~+)/.exec(source.slice(start, lineEnd(source, start))) ?? [];
  const closingAt = source.lastIndexOf(marks.charAt(0), end - 1) + 1;
  const closing = lineStart(source, closingAt);
  const isClosed =
    closing > start && /^[ \t>]*(?:`{3,}|~{3,})\s*$/.test(source.slice(closing, end));

  const from = fence.lineSpan(fenceLine).start;
  const lines = text.split("\n").slice(0, -1);
  // A plan saved with CRLF has no way to show a CR of the code.
  const written = lines.map(
    (line) => prefix + (ending === "\n" ? line : line.replace(/\r$/, "")) + ending,
  );
  const bodyEnd = isClosed ? closing : end;
  const body = {
    start: from < fence.text.length ? lineStart(source, fence.toSource(from)) : bodyEnd,
    end: bodyEnd,
    text: written.join(""),
  };

  const runs = lines.map((line) => /^\s*(`+|~+)\s*$/.exec(line)?.[1] ?? "");
  const longest = runs.reduce(
    (most, run) => (run.startsWith(most) ? run + run.charAt(0) : most),
    marks,
  );
  if (longest === marks || !isClosed) return [body];
  const closingRun = { start: source.indexOf(marks.charAt(0), closing), end: closingAt };
  return [
    { start, end: start + marks.length, text: longest },
    body,
    { ...closingRun, text: longest },
  ];
}
