import fc from "fast-check";
import { expect, test } from "vitest";
import { seed } from "../../../test/seed.ts";
import { compareFiles, expandContext, sideLines, splitLines, surrounds } from "./index.ts";

const edits = fc.array(fc.constantFrom(..."        +-"), {
  minLength: 1,
  maxLength: 60,
  size: "max",
});
const expansions = fc.array(fc.tuple(fc.nat(60), fc.nat(8)).map(([at, size]) => [at, at + size]));

test("every line of an expanded diff is the line of the file that its number names", () => {
  const property = fc.property(
    edits,
    expansions,
    fc.constantFrom("old", "new"),
    (marks, more, side) => {
      const text = (absent) => marks.map((mark, at) => (mark === absent ? "" : `${at}\n`)).join("");
      const texts = { old: text("+"), new: text("-") };
      const original = compareFiles({ text: texts.old }, { text: texts.new });
      fc.pre(original.hunks.length > 0);
      const starts = original.hunks.map(
        ({ header }) => header[`${side}Start`] - Math.min(1, header[`${side}Count`]),
      );
      const around = { side, lines: splitLines(texts[side]), starts };
      expect(surrounds(around, original)).toBe(true);
      const headersOf = ({ hunks }) => hunks.map(({ header }) => header);
      expect(headersOf(expandContext(original, around, []).diff)).toEqual(headersOf(original));

      const { diff, gaps, extra } = expandContext(original, around, more);
      const isOwn = (_, at) => !extra.some(([start, end]) => at >= start && at < end);
      expect(diff.hunks.flatMap(({ lines }) => lines).filter(isOwn)).toEqual(
        original.hunks.flatMap(({ lines }) => lines),
      );
      const hidden = gaps.reduce((sum, { lines }) => sum + lines, 0);
      for (const each of ["old", "new"]) {
        const file = splitLines(texts[each]);
        const shown = diff.hunks.flatMap(({ lines }) => sideLines(lines, each));
        expect(shown.map(({ text }) => text)).toEqual(
          shown.map((line) => file[line[`${each}Line`] - 1].text),
        );
        expect(shown.length + hidden).toBe(file.length);
      }
    },
  );
  fc.assert(property, { seed });
});

test("a hunk that is elsewhere than its header says is renumbered, and so are its ranges", () => {
  const diff = compareFiles({ text: "a\nb\n" }, { text: "a\nc\n" });
  const around = { side: "old", lines: splitLines("1\r\n2\r\na\r\nb\r\n"), starts: [2] };
  expect(surrounds({ ...around, starts: [1] }, diff)).toBe(false);
  const { diff: expanded, renumber } = expandContext(diff, around, [[1, 2]]);
  expect(expanded.hunks[0].lines[0]).toEqual({
    kind: "context",
    text: "2",
    oldLine: 2,
    newLine: 2,
  });
  expect(renumber({ side: "new", start: 1, end: 2 })).toEqual({ side: "new", start: 3, end: 4 });
});

test("the context that was asked for stays the same lines after an edit above it", () => {
  const text = Array.from({ length: 60 }, (_, at) => `n${at}\n`).join("");
  const extraLines = (edited, expansion) => {
    const original = compareFiles({ text }, { text: edited });
    const starts = original.hunks.map(({ header }) => header.oldStart - 1);
    const around = { side: "old", lines: splitLines(text), starts };
    const { diff, extra } = expandContext(original, around, expansion);
    const lines = diff.hunks.flatMap((hunk) => hunk.lines);
    return extra.flatMap((run) => lines.slice(...run)).map((line) => line.text);
  };
  const once = text.replace("n40", "x");
  for (const edited of [once, once.replace("n10", "y\nz")]) {
    expect(
      extraLines(edited, [
        [36, 37],
        [35, 36],
        [44, 45],
      ]),
    ).toEqual(["n35", "n36", "n44"]);
  }
});
