import type { DiffLine, HunkHeader, Side } from "@plandiff/core";
import type { DiffBlock } from "@plandiff/plan";

/** A hunk as it is looked for. */
export interface ChangeHunk {
  header?: HunkHeader;
  lines: readonly DiffLine[];
  /** How many context lines were left off its top, since another diff of the plan changes them. */
  skipped: number;
}

/** A `<CodeDiff>`, with its paths resolved. A side on which the file does not exist has no path. */
export interface Change {
  block: DiffBlock;
  paths: Partial<Record<Side, string>>;
  hunks: readonly ChangeHunk[];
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
export function growth({ lines }: ChangeHunk): number {
  return lines.reduce(
    (sum, { kind }) => sum + Number(kind === "add") - Number(kind === "remove"),
    0,
  );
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
