import type { DiffLine, HunkHeader, Side } from "@plandiff/core";
import { placeholderHeader, sideLines } from "@plandiff/diff";
import type { DiffBlock } from "@plandiff/plan";
import type { Files, TextFile } from "../files/text-file.ts";
import { type Search, type Strictness, strictnessOf } from "./search.ts";

/** A hunk as it is looked for, with the lines of each side. */
export interface ChangeHunk extends Record<Side, DiffLine[]> {
  header?: HunkHeader;
  /** The text after `@@`, which a placeholder header can have too. */
  section: string;
  lines: readonly DiffLine[];
  /** How many changed lines stand above its first line of context. */
  changesAbove: number;
  /** How many context lines were left off its top, since another diff of the plan changes them. */
  skipped: number;
}

/** The path on each side of a diff. A side on which the file does not exist has none. */
export type Paths = Partial<Record<Side, string>>;

/** A `<CodeDiff>`, with its paths resolved. */
export interface Change {
  block: DiffBlock;
  paths: Paths;
  hunks: readonly ChangeHunk[];
  strictness: Strictness;
}

/** Prepares a diff for the search. */
export function toChange(block: DiffBlock, paths: Paths): Change {
  const hunks = block.diff.hunks.map(({ header, lines }, index) => {
    const section = header?.section ?? placeholderSection(block, index);
    return withLines({ header, section: section.trim(), skipped: 0 }, lines);
  });
  return { block, paths, hunks, strictness: strictnessOf(hunks.flatMap(({ lines }) => lines)) };
}

function placeholderSection({ fence, layout }: DiffBlock, index: number): string {
  const line = layout[index]?.header;
  if (line === undefined) return "";
  const { start, end } = fence.lineSpan(line);
  return fence.text.slice(start, end).replace(placeholderHeader, "");
}

/** A hunk with these lines. */
export function withLines(
  hunk: Pick<ChangeHunk, "header" | "section" | "skipped">,
  lines: readonly DiffLine[],
): ChangeHunk {
  const changesAbove = Math.max(
    0,
    lines.findIndex(({ kind }) => kind === "context"),
  );
  return {
    ...hunk,
    lines,
    changesAbove,
    old: sideLines(lines, "old"),
    new: sideLines(lines, "new"),
  };
}

/** The search for one side of a hunk. */
export function searchFor(change: Change, file: TextFile, hunk: ChangeHunk, side: Side): Search {
  return { file, wanted: hunk[side], strictness: change.strictness };
}

/** The side that is not this one. */
export function otherSide(side: Side): Side {
  return side === "old" ? "new" : "old";
}

/** The index in the file at which a hunk's header puts its lines. */
export function declaredPlace({ header, skipped }: ChangeHunk, side: Side): number | undefined {
  // With no lines, the start names the line before the gap.
  return header && header[`${side}Start`] - Math.min(1, header[`${side}Count`]) + skipped;
}

/** How many lines longer a hunk makes its file. */
export function growth(hunk: ChangeHunk): number {
  return hunk.new.length - hunk.old.length;
}

/**
 * The order in which changes take effect. As in git, a copy is made of the file as it was before the
 * plan, so it goes ahead of the diffs of that file, unless one of them creates the file.
 */
export function copiesFirst<Item extends Pick<Change, "block" | "paths">>(
  changes: readonly Item[],
  files: Files,
): Item[] {
  const [named, created] = [new Set<string | undefined>(), new Set<string | undefined>()];
  const copies: Item[] = [];
  const others: Item[] = [];
  for (const change of changes) {
    const { block, paths } = change;
    const hasSource = files.has(paths.old ?? "") || !named.has(paths.old);
    // A copy onto a path that an earlier diff clears has to wait for that diff.
    const isEarly =
      block.diff.status === "copied" &&
      hasSource &&
      !created.has(paths.old) &&
      !named.has(paths.new);
    (isEarly ? copies : others).push(change);
    if (paths.new !== paths.old && !named.has(paths.new)) created.add(paths.new);
    named.add(paths.old).add(paths.new);
  }
  return [...copies, ...others];
}

/** Sorts changes into groups that share no path, each in the plan's order. */
export function groupByFile(changes: readonly Change[]): Change[][] {
  const leaders = new Map<string, string>();
  const leaderOf = (path: string): string => {
    const leader = leaders.get(path) ?? path;
    return leader === path ? path : leaderOf(leader);
  };
  for (const { paths } of changes) {
    if (paths.old && paths.new) leaders.set(leaderOf(paths.new), leaderOf(paths.old));
  }
  const groups = new Map<string, Change[]>();
  for (const change of changes) {
    const leader = leaderOf(change.paths.old ?? change.paths.new ?? "");
    const group = groups.get(leader) ?? [];
    group.push(change);
    groups.set(leader, group);
  }
  return [...groups.values()];
}
