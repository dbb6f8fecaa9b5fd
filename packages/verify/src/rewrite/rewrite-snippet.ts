import type { Edit } from "@plandiff/core";
import { type Annotation, formatLines, rewriteFence, type SnippetBlock } from "@plandiff/plan";
import type { TextFile } from "../code/text-file.ts";
import { findLines, strictnessOf } from "../match/search.ts";
import { setValue } from "../report/renumber.ts";
import { annotationsToProse, renameBlock, spanOf } from "./block-edits.ts";
import type { Transition } from "./file-history.ts";
import { followLines } from "./follow-lines.ts";
import type { BlockRewrite } from "./rewrite-diff.ts";

/**
 * Makes a snippet quote its lines as they are now. `versions` pairs each version that it may have
 * quoted with the one that replaces it. There is no answer if it is current, or its lines are gone.
 */
export function rewriteSnippet(
  source: string,
  block: SnippetBlock,
  versions: readonly Transition[],
): BlockRewrite | undefined {
  const isCurrent = ({ old, new: { path, file } }: Transition): boolean =>
    path === old.path && !!file && findSnippet(block, file) === block.startLine - 1;
  if (versions.some(isCurrent)) return undefined;
  const quoted = versions.flatMap(({ old, new: next }) => {
    const at = old.file && findSnippet(block, old.file);
    return old.file && at !== undefined ? { at, old: old.file, next } : [];
  });
  const found = quoted.find(({ at }) => at + 1 === block.startLine) ?? quoted[0];
  if (!found?.next.file) return undefined;
  const { at, old, next } = found;
  const follow = followLines(old.lines, found.next.file.lines);
  const range = follow({ start: at, end: at + block.lines.length });
  if (!range) return undefined;

  const edits = renameBlock(source, block, next.path);
  const texts = found.next.file.lines.slice(range.start, range.end).map(({ text }) => `${text}\n`);
  if (texts.join("") !== block.lines.map(({ text }) => `${text}\n`).join("")) {
    edits.push(...rewriteFence(source, block.fence, 1, texts.join("")));
  }
  // A snippet that shows no numbers counts its lines from 1, wherever they are.
  const startLine = block.startLineAttribute || block.showLineNumbers ? range.start + 1 : 1;
  if (startLine !== block.startLine) edits.push(setStartLine(source, block, startLine));

  const lost: Annotation[] = [];
  for (const annotation of block.annotations) {
    const top = at - block.startLine;
    const place = follow({ start: top + annotation.start, end: top + annotation.end + 1 });
    if (place) {
      const offset = startLine - range.start;
      const lines = formatLines(place.start + offset, place.end - 1 + offset);
      edits.push(setValue(source, annotation.linesAttribute, lines));
    } else lost.push(annotation);
  }
  return { edits: [...edits, ...annotationsToProse(source, block, lost)], lost };
}

/** The index of the place in a file that has a snippet's lines and is nearest to its `startLine`. */
function findSnippet({ lines, startLine }: SnippetBlock, file: TextFile): number | undefined {
  const places = [...findLines({ file, wanted: lines, strictness: strictnessOf(lines) })];
  return places.sort((a, b) => Math.abs(a + 1 - startLine) - Math.abs(b + 1 - startLine))[0];
}

function setStartLine(source: string, block: SnippetBlock, line: number): Edit {
  if (block.startLineAttribute) return setValue(source, block.startLineAttribute, `${line}`);
  const afterName = spanOf(block).start + "<CodeSnippet".length;
  return { start: afterName, end: afterName, text: ` startLine="${line}"` };
}
