import type { FileDiff, Tree } from "@plandiff/core";
import type { compareChange } from "@plandiff/gate";
import type { Block, ListEntry } from "@plandiff/plan";
import { compareEntries, textFileOf } from "@plandiff/verify";

/** The headings that a change is sorted under. */
export type WorkGroup = "differs" | "unplanned" | "undone" | "listed" | "planned";

/** What stands under one heading for one file. */
export interface WorkPart {
  group: WorkGroup;
  path: string;
  diff: FileDiff;
  /** The diff is all that happened to the file since the base. */
  isWhole: boolean;
  /** The entry that lists the file. */
  entry?: ListEntry;
  /** For a diff of the plan: it has no place on the base, or the work has gone beyond it or against it. */
  caveat?: "misfit" | "departed";
}

type Comparison = Awaited<ReturnType<typeof compareChange>>;

/** Sorts a comparison with one plan. A file's `planned` part and its difference add up to its change. */
export async function sortIntoParts(
  { plans, differences, planned }: Comparison,
  base: Tree,
): Promise<WorkPart[]> {
  const diffs = plans.flatMap(({ results }) =>
    results.flatMap(({ block, state, paths }) =>
      block.type === "diff" && block.file !== ""
        ? { block, state, paths: [block.file, ...Object.values(paths)] }
        : [],
    ),
  );
  const shown = new Set(diffs.flatMap(({ paths }) => paths));
  const placed = new Set<Block>(
    plans.flatMap(({ steps }) => steps.flatMap(({ change, match }) => (match ? change.block : []))),
  );
  const isMisfit = ({ block, state, paths }: (typeof diffs)[number]): boolean =>
    state === "conflict" && !(placed.has(block) && paths.some((path) => planned.edits.has(path)));
  const departures = diffs.filter((each) => each.state === "conflict" && !isMisfit(each));
  const departed = new Set(departures.flatMap(({ paths }) => paths));

  const parts = differences.map(({ path, diff, entry }): WorkPart => {
    let group: WorkGroup = shown.has(path) ? "differs" : "unplanned";
    if (entry && !departed.has(path)) group = "listed";
    return { group, path, diff, entry, isWhole: !planned.edits.has(path) };
  });
  const differing = new Map(parts.map(({ path, group }) => [path, group]));

  for (const each of diffs.filter((diff) => diff.state === "pending" || isMisfit(diff))) {
    const { block } = each;
    const caveat = isMisfit(each) ? "misfit" : undefined;
    const isLatin1 = textFileOf(await base.read(block.file))?.encoding === "latin1";
    const diff: FileDiff = isLatin1 ? { ...block.diff, encoding: "latin1" } : block.diff;
    parts.push({ group: "undone", path: block.file, diff, isWhole: false, caveat });
  }
  for (const path of [...planned.edits.keys()].sort()) {
    const diff = compareEntries(await base.read(path), await planned.read(path));
    const caveat = differing.get(path) === "differs" ? "departed" : undefined;
    if (diff) parts.push({ group: "planned", path, diff, isWhole: !differing.has(path), caveat });
  }
  return parts;
}
