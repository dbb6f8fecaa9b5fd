import type { Edit } from "@plandiff/core";
import { readDiff } from "@plandiff/diff";
import type { FenceBody } from "../source/fence-body.ts";
import { lineEnd, lineStart, nextLineStart } from "../source/span.ts";

/** The edits that give each file in a Markdown fence a fence of its own, with the same first line. */
export function splitFence(source: string, fence: FenceBody): Edit[] {
  const { start } = fence.span;
  const opening = source.slice(start, lineEnd(source, start));
  const ending = source.slice(lineEnd(source, start), nextLineStart(source, start));
  const prefix = source.slice(lineStart(source, start), start).replace(/[^\t>]/g, " ");
  const [marks] = /^(?:`+|~+)/.exec(opening) ?? [];
  const text = [prefix + marks, prefix.trimEnd(), prefix + opening, ""].join(ending);

  const edits: Edit[] = [];
  for (let offset = 0; ; ) {
    const { problems } = readDiff(fence.text.slice(offset));
    const next = problems.find(({ rule }) => rule === "multi-file")?.place.start.offset;
    if (!next) return edits;
    offset += next;
    const at = lineStart(source, fence.toSource(offset));
    edits.push({ start: at, end: at, text });
  }
}
