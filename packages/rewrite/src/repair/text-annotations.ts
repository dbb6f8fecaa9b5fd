import { type DiffLine, type Finding, quote, type Side } from "@plandiff/core";
import { type Block, formatLines, type TextAnnotation } from "@plandiff/plan";

type Resolution = Pick<Finding, "edits" | "hint">;

/**
 * The edits that turn `on` and `through` into `lines`, or a hint that says why there are none. The
 * block's line numbers must be right.
 */
export function resolveAnnotation(
  source: string,
  block: Block,
  annotation: TextAnnotation,
): Resolution {
  const { on, through, side: given } = annotation;
  const hunks = block.type === "diff" ? block.diff.hunks : [block];
  const lines = hunks.flatMap((hunk) => hunk.lines);
  const sides: Side[] = given ? [given] : ["new", "old"];
  const side = sides.find((each) => linesWith(lines, each, on.value).length > 0);
  if (!side) return { hint: `No line that the block shows has ${quote(on.value)}.` };

  const numberOf = (line: DiffLine): number => line[`${side}Line`] ?? 0;
  const found = linesWith(lines, side, on.value);
  const whole = found.filter(({ text }) => text.trim() === on.value.trim());
  const [first, rival] = (whole.length > 0 ? whole : found) as [DiffLine, ...DiffLine[]];
  if (rival) {
    return {
      hint: `Lines ${numberOf(first)} and ${numberOf(rival)} both have that text. Quote more of the line, or write \`lines\`.`,
    };
  }

  let last = first;
  if (through) {
    const rest = hunks.find((hunk) => hunk.lines.includes(first))?.lines ?? [];
    const ends = linesWith(rest.slice(rest.indexOf(first)), side, through.value);
    const end = ends.find((line) => line !== first) ?? ends[0];
    if (!end) return { hint: `No line below that one in its hunk has ${quote(through.value)}.` };
    last = end;
  }
  const range = `lines="${formatLines(numberOf(first), numberOf(last))}"`;
  const text = side === "old" && !given ? `${range} side="old"` : range;
  if (!through) return { edits: [{ start: on.start, end: on.end, text }] };
  const [kept, dropped] = on.start < through.start ? [on, through] : [through, on];
  const gap = source.slice(kept.end, dropped.start);
  return {
    edits: [
      { start: kept.start, end: kept.end, text },
      { start: kept.end + gap.trimEnd().length, end: dropped.end, text: "" },
    ],
  };
}

function linesWith(lines: readonly DiffLine[], side: Side, text: string): DiffLine[] {
  return lines.filter(
    (line) => line[`${side}Line`] !== undefined && line.text.includes(text.trim()),
  );
}
