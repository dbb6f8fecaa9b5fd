import { type FileDiff, submoduleMode, type Tree } from "@plandiff/core";
import { compareFiles, formatDiff } from "@plandiff/diff";
import { contentHash, listEntries, type Plan } from "@plandiff/plan";
import { compareEntries } from "@plandiff/verify";
import { isSound, type PlaceOptions, placePlan, withDiffs } from "./place-plan.ts";
import { diffsOf, hasSameFences } from "./same-diffs.ts";
import type { TracedPlan } from "./trace-plan.ts";

/** How two texts of a plan differ in what they do. */
export interface Amendment {
  /** From each file as the earlier text leaves it to that file as the later one does. */
  files: { path: string; diff: FileDiff }[];
  /** Where the texts fit no code together, the difference between their changed lines. */
  lines?: FileDiff;
  /** The difference between their lists. */
  list?: FileDiff;
}

/**
 * Compares two texts of a plan by the files that they give, from `tree` or else from the origin of
 * one of them. There is no answer if they do the same.
 */
export async function findAmendment(
  earlier: TracedPlan,
  later: TracedPlan,
  tree: Tree,
  options: PlaceOptions = {},
): Promise<Amendment | undefined> {
  const list = compareLines(listLines(earlier.plan), listLines(later.plan));
  let files = hasSameFences(earlier.plan, later.plan)
    ? []
    : await compareResults([earlier, later], tree, options);
  for (const { origin } of [earlier, later]) {
    if (origin)
      files ??= await compareResults(
        [earlier, later].map((each) => ({ ...each, landed: new Set() })),
        origin.tree,
        {},
      );
  }
  // Binary files are in no result, and neither is a diff that is left out after it has landed.
  const lines = compareLines(changedLines(earlier.plan, files), changedLines(later.plan, files));
  return files?.length || lines || list ? { files: files ?? [], lines, list } : undefined;
}

/** An amendment as diff text. */
export function formatAmendment({ files, lines, list }: Amendment): string {
  const parts = [
    ...files,
    { path: "(the diffs)", diff: lines },
    { path: "(the list of files)", diff: list },
  ];
  return parts
    .map(({ path, diff }) => (diff ? formatDiff(diff, { oldPath: path, newPath: path }) : ""))
    .join("");
}

async function compareResults(
  plans: readonly TracedPlan[],
  tree: Tree,
  options: PlaceOptions,
): Promise<Amendment["files"] | undefined> {
  const results: Tree[] = [];
  for (const plan of plans) {
    const placement = await placePlan(plan, tree, options);
    if (!isSound(placement)) return undefined;
    results.push(withDiffs(tree, placement, placement.pending));
  }
  const [from, to] = results as [Tree, Tree];
  const files: Amendment["files"] = [];
  for (const path of [...new Set([...from.edits.keys(), ...to.edits.keys()])].sort()) {
    const diff = compareEntries(await from.read(path), await to.read(path));
    if (diff) files.push({ path, diff });
  }
  return files;
}

function listLines(plan: Plan): string[] {
  return [
    ...new Set(listEntries(plan).map(({ letter, path }) => (letter ? `${letter} ${path}` : path))),
  ].sort();
}

/** Each diff's file and changed lines. Where the results were `compared`, only binary files are left to show. */
function changedLines(plan: Plan, compared: Amendment["files"] | undefined): string[] {
  return diffsOf(plan)
    .filter(
      ({ diff, file }) => !compared || diff.binary || file === "" || diff.newMode === submoduleMode,
    )
    .flatMap(({ file, diff: { status, newMode = "", binaryPatch = "", hunks } }) => [
      `${file} (${status}) ${newMode} ${binaryPatch && contentHash(binaryPatch)}`.trimEnd(),
      ...hunks.flatMap(({ lines }) =>
        lines.flatMap(({ kind, text }) =>
          kind === "context" ? [] : `${kind === "add" ? "+" : "-"}${text}`,
        ),
      ),
    ]);
}

function compareLines(old: readonly string[], next: readonly string[]): FileDiff | undefined {
  const [from, to] = [old, next].map((lines) => ({
    text: lines.map((line) => `${line}\n`).join(""),
  }));
  return from?.text === to?.text ? undefined : compareFiles(from, to);
}
