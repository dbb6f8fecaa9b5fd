import type { EntryView } from "@plandiff/core";
import type { BlockView, ViewedList } from "@plandiff/highlight";
import { diffTraits } from "./diff-traits.ts";
import type { FrameFile } from "./frame/outline.ts";

const markers = { context: " ", add: "+", remove: "-" };

/** Describes each diff and listed file of a plan for the page's script, in the page's order. */
export function planFiles(views: readonly BlockView[], lists: readonly ViewedList[]): FrameFile[] {
  const lines = new Map([
    ...views.map(({ block, view }) => [view.id, block.line] as const),
    ...lists.flatMap(({ list, view }) => view.entries.map(({ id }) => [id, list.line] as const)),
  ]);
  const lineOf = ({ id }: FrameFile): number => lines.get(id) ?? 0;
  const entries = lists.flatMap(({ view }) => view.entries.map(entryFile));
  return [...diffFiles(views), ...entries].sort((a, b) => lineOf(a) - lineOf(b));
}

/** A listed folder has no last name to show, so it is written as the pattern that means the same. */
export function treePath(path: string): string {
  return path.endsWith("/") ? `${path}**` : path;
}

function entryFile({ id, path, status }: EntryView): FrameFile {
  return {
    id,
    path: treePath(path),
    status: status ?? "modified",
    entry: status ? "promised" : "allowed",
    ...{ part: 0, added: 0, removed: 0, binary: false, annotations: 0, fingerprint: id },
  };
}

function diffFiles(views: readonly BlockView[]): FrameFile[] {
  const uses = new Map<string, number>();
  return views.flatMap(({ block, view }): FrameFile | [] => {
    if (block.type !== "diff" || view.type !== "diff") return [];
    const { id, file: path, oldPath, status, added, removed, binary, oldMode, newMode } = view;
    const part = (uses.get(path) ?? 0) + 1;
    uses.set(path, part);
    const lines = view.hunks.flatMap((hunk) =>
      hunk.lines.map(
        ({ kind, text, cr, noNewline }) =>
          `${markers[kind]}${text}${cr ? "\r" : ""}${noNewline ? "" : "\n"}`,
      ),
    );
    const rest = [part, status, oldPath, oldMode, newMode, block.diff.binaryPatch];
    return {
      ...{ id, path, oldPath, part, status, added, removed, binary },
      ...diffTraits(path, lines, rest),
      annotations: view.annotations.length,
    };
  });
}
