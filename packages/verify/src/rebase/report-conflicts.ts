import type { MergeConflict } from "@plandiff/capture";
import { type Entry, quote, type ReadEntry, revealHidden } from "@plandiff/core";
import type { Document } from "@plandiff/plan";
import type { Comparison } from "../compare-plan.ts";
import { reportOnBlock, reportOnLine } from "../report/report-at.ts";
import { effectsOf, type FileHistory } from "../rewrite/file-history.ts";
import type { FileConflict } from "./merge-versions.ts";

const maxLinesShown = 20;

/** Reports a conflict with both its sides, at the first line of a diff that is part of it. */
export function reportMergeConflict(
  document: Document,
  history: FileHistory,
  { reason, lines: sides }: FileConflict,
): void {
  const finding = {
    rule: "conflict",
    message: `Found a diff of ${quote(history.start.path)}, which ${reason}, expected changes that merge`,
    hint: sides && showSides(sides),
  } as const;
  const blocks = history.remaining.map(({ block }) => block);
  const changed = blocks.flatMap((block) =>
    block.diff.hunks.flatMap(({ lines }, index) =>
      lines.flatMap((line) => (line.kind === "context" ? [] : { block, index, line })),
    ),
  );
  const involved = changed.filter(({ line }) =>
    sides?.[line.kind === "add" ? "theirs" : "base"].includes(line.text),
  );
  const found = involved.find(({ line }) => /\w/.test(line.text)) ?? involved[0];
  const block = blocks[0] ?? effectsOf([history])[0]?.block;
  if (found) reportOnLine(document, found.block, found.index, found.line, finding);
  else if (block) reportOnBlock(document, block, finding);
}

function showSides({ ours, base, theirs }: MergeConflict): string {
  const show = (lines: readonly string[]): string[] => {
    const more = lines.length - maxLinesShown;
    const shown = lines.slice(0, maxLinesShown).map((line) => revealHidden(line));
    return more > 0 ? [...shown, `… and ${more} more`] : shown;
  };
  return [
    "Edit the diff so that it starts from the code as it is now.",
    ...["<<<<<<< the code now", ...show(ours)],
    ...["||||||| the code before", ...show(base)],
    ...["=======", ...show(theirs), ">>>>>>> the plan"],
  ].join("\n");
}

/** Reports the diffs with no lines to merge whose file has changed. */
export async function reportChangedBinaries(
  document: Document,
  { results }: Comparison,
  from: ReadEntry,
  onto: ReadEntry,
): Promise<void> {
  for (const { block, state, paths } of results) {
    if (block.type !== "diff" || state !== "skipped" || block.file === "") continue;
    const path = paths.old ?? paths.new ?? "";
    if (isSameEntry(await from(path), await onto(path))) continue;
    reportOnBlock(document, block, {
      rule: "conflict",
      message: `Found a diff of ${quote(path)}, which has been changed and has no lines to merge, expected changes that merge`,
    });
  }
}

function isSameEntry(a: Entry, b: Entry): boolean {
  return "bytes" in a && "bytes" in b ? a.bytes.equals(b.bytes) : a.type === b.type;
}
