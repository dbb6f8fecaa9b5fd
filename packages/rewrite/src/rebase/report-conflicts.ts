import { cutLine, type Entry, quote, revealHidden, type Tree } from "@plandiff/core";
import type { Document } from "@plandiff/plan";
import type { Outcome } from "@plandiff/verify";
import {
  changedLineWith,
  type Followed,
  type Meeting,
  presentTexts,
  reportOnBlock,
  reportOnLine,
  textOf,
} from "@plandiff/verify";

const maxLinesShown = 20;

/** Reports each place where the code has overwritten a diff, with both its sides. */
export function reportOverwritten(document: Document, { former, progress }: Followed): void {
  const reported = new Set<Meeting | string>();
  for (const [step, { reason, open }] of progress) {
    if (reason === undefined) continue;
    const { block } = step.change;
    const message = `Found a diff of ${quote(former.start.path)}, which ${reason}, expected changes that merge`;
    const meetings = open.filter(({ kind }) => kind === "overwritten");
    if (meetings.length === 0 && !reported.has(reason))
      reportOnBlock(document, block, { rule: "conflict", message });
    reported.add(reason);
    for (const meeting of meetings.filter((each) => !reported.has(each))) {
      reported.add(meeting);
      const finding = { rule: "conflict", message, hint: showSides(meeting) } as const;
      const found = changedLineWith(block, meeting.run.lines.map(textOf));
      if (found) reportOnLine(document, block, found.hunk, found.line, finding);
      else reportOnBlock(document, block, finding);
    }
  }
}

function showSides({ run, actual }: Meeting): string {
  const show = (lines: readonly string[]): string[] => {
    const more = lines.length - maxLinesShown;
    const shown = lines.slice(0, maxLinesShown).map((line) => revealHidden(cutLine(line)));
    return more > 0 ? [...shown, `… and ${more} more`] : shown;
  };
  return [
    "Edit the diff so that it starts from the code as it is now.",
    ...["<<<<<<< the code now", ...show(actual)],
    ...["||||||| the code before", ...show(presentTexts(run, run.made))],
    ...[
      "=======",
      ...show(presentTexts(run, new Set([...run.made, ...run.steps]))),
      ">>>>>>> the plan",
    ],
  ].join("\n");
}

/** Reports the diffs with no lines to merge whose file has changed. */
export async function reportChangedBinaries(
  document: Document,
  { results }: Outcome,
  from: Tree,
  onto: Tree,
): Promise<void> {
  for (const { block, state, paths } of results) {
    if (block.type !== "diff" || state !== "skipped" || block.file === "") continue;
    const path = paths.old ?? paths.new ?? "";
    if (isSameEntry(await from.read(path), await onto.read(path))) continue;
    reportOnBlock(document, block, {
      rule: "conflict",
      message: `Found a diff of ${quote(path)}, which has been changed and has no lines to merge, expected changes that merge`,
    });
  }
}

function isSameEntry(a: Entry, b: Entry): boolean {
  return "bytes" in a && "bytes" in b ? a.bytes.equals(b.bytes) : a.type === b.type;
}
