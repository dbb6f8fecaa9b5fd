import { type DiffLine, type FileDiff, quote } from "@plandiff/core";
import { changeBlocks } from "@plandiff/diff";
import type { Document } from "@plandiff/plan";
import {
  changedLineWith,
  changedTraits,
  essenceOf,
  type Followed,
  type Meeting,
  type Progress,
  presentTexts,
  reportOnBlock,
  reportOnLine,
  type Step,
  textOf,
} from "@plandiff/verify";

/**
 * Whether the code has done something at a diff's place, and that is not the diff. Where the diff
 * need not land yet, other lines may be added there.
 */
export function departs({ state, isBegun, open }: Progress, mayWait = false): boolean {
  return (
    state === "overwritten" || isBegun || (!mayWait && open.some(({ kind }) => kind === "shared"))
  );
}

/** Whether a diff's lines are all gone as planned, and only other lines now stand where some of them did. */
export function isOnlyFilledIn({ state, open }: Progress, { code }: Followed): boolean {
  const isFilledIn = ({ run, kind, actual }: Meeting): boolean => {
    const present = new Set(actual.map(essenceOf));
    const isGone = run.lines.every(
      (each) => each.removedBy && !present.has(essenceOf(textOf(each))),
    );
    return kind === "overwritten" && isGone;
  };
  const keepsItsFile = ({ run }: Meeting): boolean =>
    run.steps.every((step) => Object.keys(changedTraits(step, "new")).length === 0);
  return (
    state === "overwritten" &&
    !!code.file &&
    open.length > 0 &&
    open.every((each) => isFilledIn(each) && keepsItsFile(each))
  );
}

/** Reports the first place at which the code departs from a diff. */
export function reportDeparture(
  document: Document,
  step: Step,
  { code, progress }: Followed,
  hint: string,
): void {
  const { block } = step.change;
  const { open = [], reason } = progress.get(step) ?? {};
  const meeting = open.find(({ kind }) => kind === "overwritten" || kind === "shared") ?? open[0];
  const file = quote(code.path);
  if (!meeting || !code.file) {
    const found = reason ? `that ${file} ${reason}` : `only a part of this diff in ${file}`;
    reportOnBlock(document, block, {
      rule: "conflict",
      message: `Found ${found}, expected the change that the plan shows`,
      hint,
    });
    return;
  }

  const { run, actual, at } = meeting;
  const planned = presentTexts(run, new Set([...run.made, ...run.steps]));
  const extra = actual.findIndex((text) => !planned.includes(text));
  const missing = planned.find((text) => !actual.includes(text));
  // Indentation is shown only where it is all that differs.
  const showsIndent = actual[extra]?.trim() === missing?.trim();
  const show = (text: string): string =>
    text === "" ? "an empty line" : quote(showsIndent ? text : text.trim());
  const found =
    extra < 0 ? (missing === undefined ? "other lines" : "nothing") : show(actual[extra] ?? "");
  const expected =
    missing === undefined
      ? "only the lines that the plan shows"
      : `${show(missing)}, as the plan has it`;
  const message = `Found ${found} at line ${at + Math.max(0, extra) + 1} of ${file}, expected ${expected}`;
  const texts = missing === undefined ? run.lines.map(textOf) : [missing];
  const line = changedLineWith(block, texts);
  const finding = { rule: "conflict", message, hint } as const;
  if (line) reportOnLine(document, block, line.hunk, line.line, finding);
  else reportOnBlock(document, block, finding);
}

/** The part of a file's diff that lies outside the places where a departure has been reported. */
export function withoutReported(
  diff: FileDiff,
  reported: readonly Progress[],
): FileDiff | undefined {
  if (reported.length === 0) return diff;
  if (diff.status !== "modified") return undefined;
  const meetings = reported.flatMap(({ open }) => open);
  const isReported = (start: number, end: number): boolean =>
    meetings.some(({ at, actual }) => start >= at && end <= at + actual.length);
  const hunks = diff.hunks.filter(({ lines }) =>
    changeBlocks(lines).some(({ start, added }) => {
      // A hunk has context above unless it is at the top of its file.
      const top = lines[start - 1]?.newLine ?? 0;
      return !isReported(top, top + added.length);
    }),
  );
  const count = (wanted: DiffLine["kind"]): number =>
    hunks.flatMap(({ lines }) => lines).filter(({ kind }) => kind === wanted).length;
  return hunks.length > 0
    ? { ...diff, hunks, added: count("add"), removed: count("remove") }
    : undefined;
}
