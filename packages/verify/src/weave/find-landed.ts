import { hasWords } from "@plandiff/core";
import { commonLines, matchLines } from "@plandiff/diff";
import { withoutSpace } from "../match/search.ts";
import type { Step } from "../match/trace.ts";
import { isPresent, type Weave, type WovenLine } from "./weave.ts";

/** Lines of a weave that stand together, and that diffs which are still open add or remove. */
export interface Run {
  lines: WovenLine[];
  /** Those diffs, in order. */
  steps: Step[];
  /** The diffs of these lines that the code has made here. */
  made: Set<Step>;
  /** Making its diffs leaves the same text, so it shows neither state. */
  isNeutral?: boolean;
}

/** Lines of a weave between two that the code certainly still has, and what it has in their place. */
interface Region {
  parts: (Run | WovenLine)[];
  actual: string[];
  keyOf: KeyOf;
}

/** What of a line counts when it is compared. */
type KeyOf = (woven: WovenLine) => string;

/**
 * Splits a weave into runs and single lines, and finds out which diffs the code has made in each
 * run. `known` are the diffs that it had made before.
 */
export function findLanded(
  { lines, steps }: Weave,
  known: ReadonlySet<Step>,
  actual: readonly string[],
  keyOf: KeyOf,
): (Run | WovenLine)[] {
  const parts = groupRuns(lines, steps, known);
  const [before, after] = [known, new Set(steps)].map((made) => {
    const present = lines.filter((each) => isPresent(each, made));
    const kept = matchLines(present.map(keyOf), actual);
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
    if (region.length > 0) settle({ parts: region, actual: actual.slice(from, at), keyOf });
    [region, from] = [[], at + 1];
  }
  settle({ parts: region, actual: actual.slice(from), keyOf });
  return parts;
}

function groupRuns(lines: WovenLine[], order: Step[], known: ReadonlySet<Step>): Region["parts"] {
  const stepsOf = ({ addedBy, removedBy }: WovenLine): Step[] =>
    [addedBy, removedBy].filter((step) => step !== undefined);
  const groups: (WovenLine | WovenLine[])[] = [];
  for (const woven of lines) {
    const isOpen = stepsOf(woven).some((step) => !known.has(step));
    const last = groups.at(-1);
    if (Array.isArray(last) && (isOpen || !isPresent(woven, known))) last.push(woven);
    else groups.push(isOpen ? [woven] : woven);
  }
  const rank = new Map(order.map((step, index) => [step, index]));
  return groups.map((group) => {
    if (!Array.isArray(group)) return group;
    const own = [...new Set(group.flatMap(stepsOf))];
    own.sort((a, b) => (rank.get(a) ?? 0) - (rank.get(b) ?? 0));
    const made = new Set(own.filter((step) => known.has(step)));
    return { lines: group, steps: own.filter((step) => !made.has(step)), made };
  });
}

function settle(region: Region): void {
  const runs = region.parts.filter((part) => "made" in part);
  const isUntouched = areEqual(
    textsOf(region, ({ made }) => made),
    region.actual,
  );
  const isAsPlanned = areEqual(textsOf(region, allSteps), region.actual);
  for (const run of runs) {
    if (isUntouched) run.isNeutral = isAsPlanned;
    else if (isAsPlanned) run.made = allSteps(run);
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
  const written = presentTexts(run, made, region.keyOf);
  const removed = run.lines.filter((each) => isPresent(each, run.made) && !isPresent(each, made));
  // A line that is only indented anew is still there. A bracket may belong to other new code.
  const [inCode, inPlan] = [countsOf(actual), countsOf(withThem)];
  const isLeft = removed
    .map((each) => withoutSpace(textOf(each)))
    .filter((text) => written.length === 0 || hasWords(text))
    .some((text) => (inCode.get(text) ?? 0) > (inPlan.get(text) ?? 0));
  // Lines that were only to go have not gone if others stand in their place.
  const isWritten =
    written.length > 0 ? indexOfRun(actual, written) >= 0 : actual.length <= withThem.length;
  return isWritten && !isLeft && editDistance(withThem, actual) < editDistance(without, actual);
}

function textsOf({ parts, keyOf }: Region, madeIn: (run: Run) => ReadonlySet<Step>): string[] {
  return parts.flatMap((part) =>
    "made" in part ? presentTexts(part, madeIn(part), keyOf) : keyOf(part),
  );
}

/** The text of a run once some diffs are made. */
export function presentTexts({ lines }: Run, made: ReadonlySet<Step>, keyOf = textOf): string[] {
  return lines.filter((each) => isPresent(each, made)).map(keyOf);
}

/** The diffs of a run, whether they are made or not. */
export function allSteps({ made, steps }: Run): Set<Step> {
  return new Set([...made, ...steps]);
}

/** A woven line's text. */
export function textOf({ line }: WovenLine): string {
  return line.text;
}

/** Where some lines first stand together among others, or -1. */
export function indexOfRun(lines: readonly string[], run: readonly string[]): number {
  return lines.findIndex((_, at) => run.every((text, n) => text === lines[at + n]));
}

/** How many lines must be removed or added to turn one text into another. */
export function editDistance(a: readonly string[], b: readonly string[]): number {
  return a.length + b.length - 2 * commonLines(a, b).filter((at) => at >= 0).length;
}

/** Whether two texts have the same lines. */
export function areEqual(a: readonly string[], b: readonly string[]): boolean {
  return a.length === b.length && a.every((text, index) => text === b[index]);
}

/** How often each line occurs, white space aside. */
function countsOf(lines: readonly string[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const text of lines.map(withoutSpace)) counts.set(text, (counts.get(text) ?? 0) + 1);
  return counts;
}
