import type { BlockView } from "@plandiff/highlight";
import { diffTraits } from "./diff-traits.ts";
import type { FrameFile } from "./frame/outline.ts";

const markers = { context: " ", add: "+", remove: "-" };

/** Describes each diff of a plan for the page's script. */
export function planFiles(views: readonly BlockView[]): FrameFile[] {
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
