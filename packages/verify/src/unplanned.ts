import { createProblem, type FileDiff, type Problem, plural } from "@plandiff/core";
import { compareFiles, joinLines } from "@plandiff/diff";
import type { Plan } from "@plandiff/plan";
import { comparePlan } from "./compare-plan.ts";
import {
  bytesOf,
  type Entry,
  guardReader,
  linkMode,
  type ReadEntry,
  submoduleMode,
  toTextFile,
} from "./repository.ts";
import { uncheckable } from "./targets.ts";

/** Two states of a repository, and the plans that are to explain what lies between them. */
export interface Landing {
  /** The source of each plan. */
  plans: readonly Plan[];
  readBase: ReadEntry;
  readCurrent: ReadEntry;
  /** The paths that differ between the two. */
  changed: readonly string[];
  isExcluded(path: string): boolean;
}

/** A file that is not as the plans would have left it. */
export interface Difference {
  path: string;
  /** From what the plans give to what is there. */
  diff: FileDiff;
  /** It points into the file as it is now. */
  problem: Problem;
}

/** Applies the plans to the base, and gives each way in which the current files differ from that. */
export async function findUnplanned(landing: Landing): Promise<Difference[]> {
  const readCurrent = guardReader(landing.readCurrent);
  const {
    read: readPlanned,
    touched,
    unchecked,
  } = await applyPlans(landing.plans, landing.readBase);
  const found: Difference[] = [];
  for (const path of [...new Set([...landing.changed, ...touched])].sort()) {
    if (landing.isExcluded(path) || unchecked.has(path)) continue;
    const [planned, current] = await Promise.all([readPlanned(path), readCurrent(path)]);
    const diff = compareEntries(planned, current);
    if (diff) found.push({ path, diff, problem: describe(diff) });
  }
  return found;
}

async function applyPlans(
  plans: readonly Plan[],
  readBase: ReadEntry,
): Promise<{ read: ReadEntry; touched: Iterable<string>; unchecked: Set<string> }> {
  const base = guardReader(readBase);
  const overlay = new Map<string, Entry>();
  const folders = new Set<string>();
  const read: ReadEntry = async (path) => {
    const entry = overlay.get(path) ?? (await base(path));
    return entry.type === "missing" && folders.has(path) ? { type: "folder" } : entry;
  };
  const unchecked = new Set<string>();

  // One plan may build on another, so one that does not fit waits for as long as others do.
  for (let waiting = plans, insist = false; waiting.length > 0; ) {
    const left: Plan[] = [];
    for (const source of waiting) {
      const { results, before, after } = await comparePlan(source, read);
      const diffs = results.filter(({ block }) => block.type === "diff");
      if (!insist && diffs.some(({ state }) => state === "conflict")) {
        left.push(source);
        continue;
      }
      // A text diff does not excuse a file that was binary, and that nothing else will look at.
      for (const { block, paths } of diffs) {
        if (block.type !== "diff" || !uncheckable(block)) continue;
        for (const path of Object.values(paths)) unchecked.add(path);
      }
      for (const path of before.keys())
        if (!after.has(path)) overlay.set(path, { type: "missing" });
      for (const [path, file] of after) {
        if (file === before.get(path)) continue;
        const type = file.mode === linkMode ? "link" : "file";
        overlay.set(path, { type, bytes: bytesOf(file), mode: file.mode });
        for (const { index } of path.matchAll(/\//g)) folders.add(path.slice(0, index));
      }
    }
    insist = left.length === waiting.length;
    waiting = left;
  }
  return { read, touched: overlay.keys(), unchecked };
}

function compareEntries(planned: Entry, current: Entry): FileDiff | undefined {
  const [old, next] = [planned, current].map((entry) =>
    "bytes" in entry
      ? { ...entry, mode: entry.type === "link" ? linkMode : entry.mode }
      : undefined,
  );
  if (planned.type === "submodule" || current.type === "submodule") {
    return {
      ...compareFiles(undefined, undefined, "modified"),
      oldMode: submoduleMode,
      newMode: submoduleMode,
    };
  }
  // A plan that creates a file and names no mode means an ordinary one.
  if (old && next?.mode) old.mode ??= "100644";
  if (!old && !next) return undefined;
  if (old && next?.bytes.equals(old.bytes) && (next.mode ?? old.mode) === old.mode)
    return undefined;

  const texts = [old, next].map((file) => file && toTextFile(file.bytes, file.mode));
  const binary = [old, next].some((file, side) => file && !texts[side]);
  const [from, to] = [old, next].map(
    (file, side) =>
      file && { text: binary ? "" : joinLines(texts[side]?.lines ?? []), mode: file.mode },
  );
  return { ...compareFiles(from, to), binary };
}

function describe(diff: FileDiff): Problem {
  const { status, binary, added, removed, oldMode, newMode, hunks } = diff;
  let found = `${plural(added, "added line")} and ${plural(removed, "removed line")}`;
  if (status !== "modified") found = `a ${status === "added" ? "new" : "deleted"} file`;
  else if (newMode === submoduleMode) found = "a changed submodule";
  else if (binary) found = "a changed binary file";
  else if (hunks.length === 0) {
    found = oldMode === newMode ? "a change of encoding" : `a change of mode to ${newMode}`;
  }
  const [hunk] = hunks;
  const above = hunk?.lines.findIndex(({ kind }) => kind !== "context") ?? 0;
  const start = { line: Math.max(1, (hunk?.header?.newStart ?? 1) + above), column: 1, offset: 0 };
  return createProblem(
    {
      rule: "unplanned-change",
      message: `Found ${found} that no plan shows, expected only the planned changes`,
      hint: "Undo it, add it to a plan, or name its file in `--exclude`.",
    },
    { start, end: start },
  );
}
