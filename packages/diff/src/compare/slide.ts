/** A 1 for each line of a file that is added or removed. */
export type Changed = Uint8Array;

/** How many of a run's possible places are scored, from the lowest up. */
const maxPlaces = 100;

/**
 * A run of changed lines can move wherever its ends repeat. This joins the runs that can meet, and
 * puts each opposite a change on the other side, or else where it cuts the code the least.
 */
export function slideRuns(lines: readonly string[], changed: Changed, other: Changed): void {
  const opposite = gapsWithChanges(other);
  // `gap` counts the unchanged lines above the run, which is the same on both sides.
  let [start, end, gap] = [0, 0, 0];
  const up = (): boolean => {
    if (start === 0 || lines[start - 1] !== lines[end - 1]) return false;
    changed[--start] = 1;
    changed[--end] = 0;
    gap--;
    while (changed[start - 1]) start--;
    return true;
  };
  const down = (): boolean => {
    if (lines[start] !== lines[end]) return false;
    changed[start++] = 0;
    changed[end++] = 1;
    gap++;
    while (changed[end]) end++;
    return true;
  };

  for (; start < lines.length; start = end + 1, gap++) {
    for (end = start; changed[end]; ) end++;
    if (end === start) continue;
    let room = 0;
    for (let size = 0; size !== end - start; ) {
      size = end - start;
      while (up());
      for (room = 0; down(); ) room++;
    }
    if (room === 0) continue;
    let rise = 0;
    while (rise <= room && !opposite.has(gap - rise)) rise++;
    if (rise > room) rise = bestRise(lines, start, end, Math.min(room, maxPlaces));
    while (rise-- > 0) up();
  }
}

function gapsWithChanges(changed: Changed): Set<number> {
  const gaps = new Set<number>();
  for (let at = 0, gap = 0; at < changed.length; at++) {
    if (changed[at]) gaps.add(gap);
    else gap++;
  }
  return gaps;
}

/** Picks the least indented place. Ties go to a place beside empty lines, and then to the lowest. */
function bestRise(lines: readonly string[], start: number, end: number, room: number): number {
  let best = { rise: 0, cost: Number.POSITIVE_INFINITY };
  for (let rise = 0; rise <= room; rise++) {
    const cost = cutCost(lines, start - rise) + cutCost(lines, end - rise);
    if (cost < best.cost) best = { rise, cost };
  }
  return best.rise;
}

/** The penalty for starting or ending a run just above a line. */
function cutCost(lines: readonly string[], at: number): number {
  const indentFrom = (from: number, step: number): number => {
    for (let n = 0; n < 20; n++) {
      const indent = indentOf(lines[from + n * step]);
      if (indent >= 0) return indent;
    }
    return 0;
  };
  const [above, below] = [indentFrom(at - 1, -1), indentFrom(at, 1)];
  const spacing = at === 0 || indentOf(lines[at - 1]) < 0 ? 0 : indentOf(lines[at]) < 0 ? 1 : 4;
  // A line that is less indented than the one before closes a block, and belongs with it.
  return below * 4 + spacing + (below < above ? 3 : 0);
}

/** A line's indentation: -1 for an empty line, and 0 beyond the file. */
function indentOf(line: string | undefined): number {
  if (line === undefined) return 0;
  for (let at = 0, indent = 0; at < line.length; at++) {
    if (line[at] === " ") indent++;
    else if (line[at] === "\t") indent += 8 - (indent % 8);
    else if (line[at] !== "\r" && line[at] !== "\n") return indent;
    if (at >= 200) return indent;
  }
  return -1;
}
