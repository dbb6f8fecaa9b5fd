import { hasWords } from "@plandiff/core";
import { commonLines, matchLines } from "@plandiff/diff";
import type { Step } from "../match/trace.ts";
import { isPresent, type Weave, type WovenLine } from "./weave.ts";

/** Lines of a weave that stand together, and that diffs which are still open add or remove. */
export interface Run {
  lines: WovenLine[];
  /** Those diffs, in order. */
  steps: Step[];
  /** The diffs that the code has made here. */
  made: Set<Step>;
  /** Making its diffs leaves the same text, so it shows neither state. */
  isNeutral?: boolean;
}

/** Lines of a weave between two that the code certainly still has, and what it has in their place. */
interface Region {
  parts: (Run | WovenLine)[];
  actual: string[];
}

/**
 * Splits a weave into runs and single lines, and finds out which diffs the code has made in each
 * run. `known` are the diffs that it had made before.
 */
export function findLanded(
  { lines, steps }: Weave,
  known: ReadonlySet<Step>,
  actual: readonly string[],
): (Run | WovenLine)[] {
  const parts = groupRuns(lines, steps, known);
  const [before, after] = [known, new Set(steps)].map((made) => {
    const present = lines.filter((each) => isPresent(each, made));
    const kept = matchLines(present.map(textOf), actual);
    return new Map(present.map((each, index) => [each, kept[index] ?? -1]));
  });

  // Among repeated lines a diff can match either. A line is certain where the file with the plan
  // and the file without it agree on its place.
  let [region, from] = [[] as Region["parts"], 0];
  for (const part of parts) {
    const at = "made" in part ? -1 : (before?.get(part) ?? -1);
    if ("made" in part || at < 0 || at !== after?.get(part)) {
      if ("made" in part || isPresent(part, known)) region.push(part);
      continue;
    }
    if (region.length > 0) settle({ parts: region, actual: actual.slice(from, at) });
    [region, from] = [[], at + 1];
  }
  settle({ parts: region, actual: actual.slice(from) });
  return parts;
}

function groupRuns(lines: WovenLine[], order: Step[], known: ReadonlySet<Step>): Region["parts"] {
  const rank = new Map(order.map((step, index) => [step, index]));
  const parts: Region["parts"] = [];
  for (const woven of lines) {
    const open = [woven.addedBy, woven.removedBy].filter(
      (step) => step && !known.has(step),
    ) as Step[];
    let run = parts.at(-1);
    if (open.length === 0 && (isPresent(woven, known) || !run || !("made" in run))) {
      parts.push(woven);
      continue;
    }
    if (!run || !("made" in run)) {
      run = { lines: [], steps: [], made: new Set(known) };
      parts.push(run);
    }
    run.lines.push(woven);
    for (const step of open) if (!run.steps.includes(step)) run.steps.push(step);
  }
  for (const part of parts) {
    if ("made" in part) part.steps.sort((a, b) => (rank.get(a) ?? 0) - (rank.get(b) ?? 0));
  }
  return parts;
}

function settle(region: Region): void {
  const runs = region.parts.filter((part) => "made" in part);
  const all = (run: Run): Set<Step> => new Set([...run.made, ...run.steps]);
  const isUntouched = areEqual(
    textsOf(region, ({ made }) => made),
    region.actual,
  );
  const isAsPlanned = areEqual(textsOf(region, all), region.actual);
  for (const run of runs) {
    if (isUntouched) run.isNeutral = isAsPlanned;
    else if (isAsPlanned) run.made = all(run);
    else run.made = choices(run).find((made) => isMade(region, run, made)) ?? run.made;
  }
}

/** A later diff may build on an earlier one, so the longest series of them is tried first. */
function choices({ steps, made }: Run): Set<Step>[] {
  const series = steps.map((_, index) => steps.slice(0, steps.length - index));
  return [...series, ...steps.slice(1).map((step) => [step])].map(
    (each) => new Set([...made, ...each]),
  );
}

/** Whether the code has made some diffs in one run, whatever else it has done beside them. */
function isMade(region: Region, run: Run, made: Set<Step>): boolean {
  const { actual } = region;
  const without = textsOf(region, (each) => each.made);
  const withThem = textsOf(region, (each) => (each === run ? made : each.made));
  const written = presentTexts(run, made);
  const removed = run.lines.filter((each) => isPresent(each, run.made) && !isPresent(each, made));
  // A bracket or an empty line may belong to other new code.
  const isLeft = removed
    .map(textOf)
    .filter((text) => written.length === 0 || hasWords(text))
    .some((text) => countOf(text, actual) > countOf(text, withThem));
  // Lines that were only to go have not gone if others stand in their place.
  const isWritten =
    written.length > 0 ? includesRun(actual, written) : actual.length <= withThem.length;
  return isWritten && !isLeft && editDistance(withThem, actual) < editDistance(without, actual);
}

function textsOf({ parts }: Region, madeIn: (run: Run) => ReadonlySet<Step>): string[] {
  return parts.flatMap((part) =>
    "made" in part ? presentTexts(part, madeIn(part)) : textOf(part),
  );
}

/** The text of a run once some diffs are made. */
export function presentTexts({ lines }: Run, made: ReadonlySet<Step>): string[] {
  return lines.filter((each) => isPresent(each, made)).map(textOf);
}

/** A woven line's text. */
export function textOf({ line }: WovenLine): string {
  return line.text;
}

/** Whether some lines stand together among others. */
function includesRun(lines: readonly string[], run: readonly string[]): boolean {
  return `\n${lines.join("\n")}\n`.includes(`\n${run.join("\n")}\n`) && lines.length > 0;
}

function editDistance(a: readonly string[], b: readonly string[]): number {
  return a.length + b.length - 2 * commonLines(a, b).filter((at) => at >= 0).length;
}

function areEqual(a: readonly string[], b: readonly string[]): boolean {
  return a.length === b.length && a.every((text, index) => text === b[index]);
}

function countOf(text: string, lines: readonly string[]): number {
  return lines.filter((each) => each === text).length;
}
