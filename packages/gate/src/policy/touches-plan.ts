import type { Entry, FileDiff } from "@plandiff/core";
import { changeBlocks } from "@plandiff/diff";
import { applyPlan, compareEntries, diffsIn, entryOf, type Outcome } from "@plandiff/verify";
import type { Versions } from "../change/versions.ts";

/** The lines of the base that a change replaces, as indexes. With none, it inserts at `start`. */
interface Region {
  start: number;
  end: number;
  added: number;
}

/** Whether the change touches anything that a plan's pending diffs change. */
export async function touchesPlan(
  atBase: Outcome,
  versions: Versions,
  changed: ReadonlySet<string>,
): Promise<boolean> {
  const changedPathsOf = (state: "pending" | "skipped"): string[] =>
    diffsIn(atBase, state)
      .flatMap(({ paths }) => Object.values(paths))
      .filter((path) => changed.has(path));
  if (changedPathsOf("skipped").length > 0) return true;
  const paths = new Set(changedPathsOf("pending"));
  for (const path of paths) {
    const file = atBase.after.get(path);
    const wanted: Entry = file ? entryOf(file) : { type: "missing" };
    const old = await versions.base.read(path);
    const [planned, actual] = [wanted, await versions.current.read(path)].map((next) =>
      compareEntries(old, next),
    );
    if (planned && actual && overlap(planned, actual)) return true;
  }
  if (paths.size === 0) return false;

  // Among repeated lines, a diff can put the same change in two places.
  const now = await applyPlan(atBase.plan, versions.current, { expect: "applied" });
  const pending = new Set(diffsIn(atBase, "pending").map(({ block }) => block));
  return diffsIn(now, "applied").some(({ block }) => pending.has(block));
}

function overlap(planned: FileDiff, actual: FileDiff): boolean {
  if ([planned, actual].some(({ status, binary }) => status !== "modified" || binary)) return true;
  if (planned.oldMode !== planned.newMode && actual.oldMode !== actual.newMode) return true;
  const touched = regionsOf(actual);
  return regionsOf(planned).some((region) => touched.some((other) => meet(region, other)));
}

function regionsOf({ hunks }: FileDiff): Region[] {
  return hunks.flatMap(({ lines }) =>
    changeBlocks(lines).map(({ start: index, removed, added }) => {
      // A hunk has context above unless it is at the top of its file.
      const start = lines[index - 1]?.oldLine ?? 0;
      return { start, end: start + removed.length, added: added.length };
    }),
  );
}

function meet(planned: Region, actual: Region): boolean {
  if (planned.start < actual.end && actual.start < planned.end) return true;
  // Lines that are added at the very place where the plan adds some are an attempt at the plan.
  const isBeside = planned.start === actual.end || planned.end === actual.start;
  const grows = ({ start, end, added }: Region): boolean => added > end - start;
  return isBeside && grows(planned) && grows(actual);
}
