import type { DiffLine } from "@plandiff/core";
import type { SnippetBlock } from "@plandiff/plan";
import { findSnippet, type Transition } from "@plandiff/verify";
import { type BlockEdit, editBlock } from "./edit-block.ts";
import { mapLines } from "./line-map.ts";

/**
 * Makes a snippet quote its lines as they are now. `versions` pairs each version that it may have
 * quoted with the one that replaces it. There is no answer if it is current, or its lines are gone.
 */
export function rewriteSnippet(
  source: string,
  block: SnippetBlock,
  versions: readonly Transition[],
): BlockEdit | undefined {
  const isCurrent = ({ old, new: { path, file } }: Transition): boolean =>
    path === old.path && !!file && findSnippet(block, file)?.at === block.startLine - 1;
  if (versions.some(isCurrent)) return undefined;
  const quoted = versions.flatMap(({ old, new: next }) => {
    const place = old.file && findSnippet(block, old.file);
    return old.file && place ? { at: place.at, old: old.file, next } : [];
  });
  const found = quoted.find(({ at }) => at + 1 === block.startLine) ?? quoted[0];
  const file = found?.next.file;
  if (!found || !file) return undefined;
  const map = mapLines(found.old.lines, file.lines);
  const range = map({ start: found.at, end: found.at + block.lines.length });
  if (!range) return undefined;

  // A snippet that shows no numbers counts its lines from 1, wherever they are.
  const at = block.startLineAttribute || block.showLineNumbers ? range.start : 0;
  const [top, shift] = [found.at - block.startLine, at - range.start];
  const places = block.annotations.flatMap((annotation) => {
    const place = map({ start: top + annotation.start, end: top + annotation.end + 1 });
    return place
      ? [[annotation, { start: place.start + shift, end: place.end + shift }] as const]
      : [];
  });
  const lines = file.lines
    .slice(range.start, range.end)
    .map(({ text }): DiffLine => ({ kind: "context", text }));
  return editBlock(source, block, {
    hunks: [{ at, section: "", lines }],
    path: found.next.path,
    places: new Map(places),
  });
}
