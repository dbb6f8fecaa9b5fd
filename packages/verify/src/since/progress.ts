import type { ReadEntry, TextLine } from "@plandiff/core";
import { commonLines } from "@plandiff/diff";
import type { TextFile } from "../code/text-file.ts";
import { textFileOf } from "../code/tree.ts";
import type { Comparison } from "../compare-plan.ts";
import type { Step } from "../match/trace.ts";

/**
 * The pending diffs of a plan that the current code does not carry out. `planned` is the base with
 * every plan applied. This only says which diffs are to blame: whether the code is as planned is
 * decided by comparing bytes.
 */
export async function findUnfinished(
  { steps, before }: Comparison,
  planned: ReadEntry,
  current: ReadEntry,
): Promise<Step[]> {
  const tests = new Map<string, (step: Step) => boolean>();
  const unfinished: Step[] = [];
  for (const step of steps.filter(({ swapped }) => swapped)) {
    const { block, paths } = step.change;
    let isDone = true;
    for (const path of new Set(Object.values(paths))) {
      const [wanted, actual] = [textFileOf(await planned(path)), textFileOf(await current(path))];
      if (!wanted || !actual) {
        isDone &&= wanted === actual;
        continue;
      }
      if (path !== paths.new) continue;
      const old = before.get(wanted.origin ?? path) ?? before.get(paths.old ?? path);
      const hasLines = tests.get(path) ?? linesTest(old?.lines ?? [], wanted, actual);
      tests.set(path, hasLines);
      const { oldMode, newMode } = block.diff;
      const lacksMode =
        oldMode && oldMode !== newMode && actual.mode && actual.mode !== wanted.mode;
      isDone &&= !lacksMode && hasLines(step);
    }
    if (!isDone) unfinished.push(step);
  }
  return unfinished;
}

/** Tells whether a file has the lines that a step adds, and lacks those that it removes. */
function linesTest(old: TextLine[], wanted: TextFile, actual: TextFile): (step: Step) => boolean {
  const { onlyInFirst: missing, onlyInSecond: extra } = unmatched(wanted.lines, actual.lines);
  const { onlyInFirst: deleted, onlyInSecond: inserted } = unmatched(old, actual.lines);
  if (deleted.size + inserted.size === 0 && missing.size + extra.size > 0) return () => false;
  const textsOf = (lines: Set<TextLine>): Set<string> =>
    new Set([...lines].map(({ text }) => text));
  const [missingTexts, extraTexts, insertedTexts] = [
    textsOf(missing),
    textsOf(extra),
    textsOf(inserted),
  ];
  const wasThere = new Set(old);
  // Among equal lines a diff may match any of them, so their texts are compared too.
  const isMissing = (line: TextLine): boolean =>
    missing.has(line) || (missingTexts.has(line.text) && !insertedTexts.has(line.text));
  const isLeft = (line: TextLine): boolean =>
    wasThere.has(line) && !deleted.has(line) && extraTexts.has(line.text);
  return ({ swapped }) => !swapped?.added.some(isMissing) && !swapped?.removed.some(isLeft);
}

function unmatched(
  first: readonly TextLine[],
  second: readonly TextLine[],
): Record<"onlyInFirst" | "onlyInSecond", Set<TextLine>> {
  const kept = commonLines(
    first.map(({ text }) => text),
    second.map(({ text }) => text),
  );
  const matched = new Set(kept);
  return {
    onlyInFirst: new Set(first.filter((_, index) => kept[index] === -1)),
    onlyInSecond: new Set(second.filter((_, index) => !matched.has(index))),
  };
}
