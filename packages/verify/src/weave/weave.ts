import type { Side, TextLine } from "@plandiff/core";
import { type FileVersion, type Traits, type Transition, traitsOf } from "../files/file-version.ts";
import { mostlyCrlf } from "../files/text-file.ts";
import { replaceRange } from "../match/apply-diff.ts";
import type { Step, Trace } from "../match/trace.ts";

/** A line that some version of a file has, with the diffs that add and remove it. */
export interface WovenLine {
  line: TextLine;
  addedBy?: Step;
  removedBy?: Step;
}

/**
 * One file with every line that it has at any point of a plan, in order. The file with any choice
 * of the plan's diffs is a filter of these lines, so nothing needs to be placed a second time.
 */
export interface Weave {
  /** The file before all its diffs. */
  start: FileVersion;
  lines: WovenLine[];
  /** The diffs that change or rename it: the applied ones, then the others, each in plan order. */
  steps: Step[];
}

/** The weave of each file of a trace. A copy counts as a new file. */
export function weaveTrace({ steps, start }: Trace): Weave[] {
  const weaves: Weave[] = [];
  const byPath = new Map<string, Weave>();
  const isApplied = (step: Step): boolean => step.match?.side === "new";
  for (const step of [...steps.filter(isApplied), ...steps.filter((each) => !isApplied(each))]) {
    const { block, paths } = step.change;
    const path = (block.diff.status === "copied" ? paths.new : (paths.old ?? paths.new)) ?? "";
    let weave = byPath.get(path);
    if (!weave) {
      // A new file may take the path of one that the plan has moved away.
      const isTaken = weaves.some((other) => other.start.path === path);
      weave = {
        start: { path, file: isTaken ? undefined : start.get(path) },
        lines: [],
        steps: [],
      };
      weaves.push(weave);
    }
    weave.steps.push(step);
    byPath.delete(path);
    byPath.set(step.effect?.new.path ?? path, weave);
  }
  return weaves.map((weave) => ({ ...weave, lines: weaveLines(weave) }));
}

/** A list in which a line can be put below another at no cost. */
interface Link {
  woven: WovenLine;
  next?: Link;
}

function weaveLines({ start, steps }: Weave): WovenLine[] {
  const top: Pick<Link, "next"> = {};
  const insertBelow = (above: Pick<Link, "next">, lines: readonly WovenLine[]): Link[] => {
    let last = above;
    return lines.map((woven) => {
      const link = { woven, next: last.next };
      last.next = link;
      last = link;
      return link;
    });
  };
  const present = insertBelow(
    top,
    (start.file?.lines ?? []).map((line) => ({ line })),
  );
  for (const step of steps) {
    for (const { at, removed, added } of step.effect?.splices.toReversed() ?? []) {
      for (const { woven } of present.slice(at, at + removed.length)) woven.removedBy = step;
      const end = at + removed.length;
      const lines = added.map((line) => ({ line, addedBy: step }));
      replaceRange(present, at, end, insertBelow(present[end - 1] ?? top, lines));
    }
  }
  const lines: WovenLine[] = [];
  for (let link = top.next; link; link = link.next) lines.push(link.woven);
  return lines;
}

/** Whether a file has a line once some diffs are made. */
export function isPresent({ addedBy, removedBy }: WovenLine, made: ReadonlySet<Step>): boolean {
  return (!addedBy || made.has(addedBy)) && !(removedBy && made.has(removedBy));
}

/** The file with some of its diffs made, by default all. */
export function versionWith(weave: Weave, steps: Iterable<Step> = weave.steps): FileVersion {
  const made = new Set(steps);
  const traits = traitsOf(weave.start);
  for (const step of weave.steps) {
    if (made.has(step)) Object.assign(traits, changedTraits(step, "new"));
  }
  const { path, exists, ...rest } = traits;
  if (!exists) return { path };
  const lines: TextLine[] = [];
  for (const woven of weave.lines) if (isPresent(woven, made)) lines.push(woven.line);
  const { encoding = "utf8", usesCrlf = mostlyCrlf(lines) } = weave.start.file ?? {};
  return { path, file: { ...rest, lines, encoding, usesCrlf } };
}

/** The traits that a diff changes, as they are on one of its sides. */
export function changedTraits({ effect }: Step, side: Side): Partial<Traits> {
  if (!effect) return {};
  const names = Object.keys(effect.old) as (keyof Traits)[];
  const changed = names.filter((name) => !isSameTrait(effect.old[name], effect.new[name]));
  return Object.fromEntries(changed.map((name) => [name, effect[side][name]]));
}

/** Whether two values of a trait are the same. */
export function isSameTrait(a: unknown, b: unknown): boolean {
  return a === b || JSON.stringify(a) === JSON.stringify(b);
}

/**
 * The file before and after each diff, if they are made in this order. Each is made when it is read
 * and is not kept, since thousands of diffs would hold as many copies of the file.
 */
export function* transitionsOf(weave: Weave, order = weave.steps): Generator<[Step, Transition]> {
  for (const [index, step] of order.entries()) {
    const transition = {
      get old(): FileVersion {
        return versionWith(weave, order.slice(0, index));
      },
      get new(): FileVersion {
        return versionWith(weave, order.slice(0, index + 1));
      },
    };
    yield [step, transition];
  }
}

/** The diffs of a file that the tree had when the plan was applied to it. */
export function appliedSteps({ steps }: Weave): Step[] {
  return steps.filter(({ match }) => match?.side === "new");
}

/** Every path that a file has at some point of the plan, from the first to the last. */
export function pathsOf({ start, steps }: Weave): string[] {
  return [...new Set([start.path, ...steps.flatMap(({ effect }) => effect?.new.path ?? [])])];
}
