import type { Problem } from "@plandiff/core";
import { type BlockResult, type Outcome, reportOnHunk, type Step } from "@plandiff/verify";
import { editBlock } from "../block/edit-block.ts";
import { renumber } from "../block/renumber.ts";
import type { Offers } from "./offers.ts";

/** Offers the right header to each hunk of a diff that was found, and has none or a wrong one. */
export function offerHeaders(offers: Offers, outcome: Outcome, step: Step): void {
  const { block, hunks } = step.change;
  const parts = renumber(outcome, step)?.parts ?? [];
  if (parts.every((edits) => edits.length === 0)) return;
  offers.taken.add(block);
  const byFenceLine = new Map<number | undefined, number>();
  for (const index of offers.indexesOf(block)) {
    const { rule, fenceLine } = offers.problems[index] as Problem;
    if (rule === "moved-lines" || rule === "hunk-header") byFenceLine.set(fenceLine, index);
  }
  for (const [index, edits] of parts.entries()) {
    if (edits.length === 0) continue;
    const at = byFenceLine.get(block.layout[index]?.header) ?? -1;
    const problem = offers.problems[at];
    if (problem?.rule === "moved-lines") {
      const hint = "`plandiff verify --fix` corrects the header and its annotations.";
      offers.problems[at] = { ...problem, hint, edits };
    } else if (problem) offers.problems[at] = { ...problem, edits };
    else if (hunks[index]?.header) {
      const message = "Found a header whose old and new start do not go together";
      reportOnHunk(offers.silent, block, index, { rule: "hunk-range", message, edits });
    } else {
      const message = "Found a diff with no `@@` header";
      reportOnHunk(offers.silent, block, index, { rule: "needs-hunk-header", message, edits });
    }
  }
}

/** Offers its new first line to a snippet that has moved, and that its file has only once. */
export function offerStartLine(offers: Offers, { block, movedTo }: BlockResult): void {
  if (block.type !== "snippet" || movedTo === undefined) return;
  const hunks = [{ at: movedTo, section: "", lines: block.lines }];
  const edits = editBlock(offers.source, block, { hunks }).parts.flat();
  if (offers.attach(block, ({ rule }) => rule === "moved-lines", { edits }))
    offers.taken.add(block);
}
