import { compareFiles, formatDiff, sideLines } from "@plandiff/diff";
import { readPlan } from "@plandiff/plan";
import fc from "fast-check";
import { expect, test } from "vitest";
import { edited, planOfEdits } from "../../../test/edited-files.ts";
import { reader } from "../../../test/memory-repository.ts";
import { seed } from "../../../test/seed.ts";
import { rebasePlan } from "./rebase/rebase-plan.ts";
import { verifyAndFix } from "./repair/verify-and-fix.ts";
import { acceptSuggestion } from "./suggestion.ts";
import { updatePlan } from "./update/update-plan.ts";

// No line is like another, so an annotation's text says which line it is on.
let count = 0;
const fresh = (length) =>
  Array.from({ length }, () => `${String.fromCodePoint(0x4e00 + count++).repeat(6)}\n`);
const edits = fc.array(
  fc.record({ at: fc.noBias(fc.nat(99)), remove: fc.nat(2), add: fc.nat(3) }),
  { minLength: 1, maxLength: 3 },
);
const withLines = (some) => some.map((each) => ({ ...each, add: fresh(each.add) }));
const tree = (lines) => reader({ f: lines.join("") });
const shown = (block, side) => block.diff.hunks.flatMap(({ lines }) => sideLines(lines, side));

/** Gives every shown line of both sides an annotation that quotes it. */
async function annotate(source) {
  const { blocks } = await readPlan(source);
  let index = 0;
  return source.replaceAll("</CodeDiff>", (end) => {
    const block = blocks[index++];
    const tags = ["old", "new"].flatMap((side) =>
      shown(block, side).map(
        (line) =>
          `<Annotation lines="${line[`${side}Line`]}" side="${side}">${line.text}</Annotation>\n\n`,
      ),
    );
    return tags.join("") + end;
  });
}

const rewrites = {
  async rebase(plan, base, other) {
    return rebasePlan(plan, { from: tree(base), onto: tree(edited(base, other)) });
  },
  async update(plan, base, other, planned) {
    const diff = compareFiles({ text: base.join("") }, { text: edited(planned, other).join("") });
    const patch = formatDiff(diff, { oldPath: "f", newPath: "f" });
    return updatePlan(plan, [{ path: "f", status: "modified", patch }], tree(base));
  },
  async fix(plan, base, other) {
    return verifyAndFix(plan, tree([...other[0].add, ...base]), {}, true);
  },
  async suggestion(plan, base, other) {
    const [block] = plan.blocks;
    const first = shown(block, "new").findIndex(({ kind }) => kind === "add");
    if (first < 0) return {};
    const lines = [...other[0].add.map((line) => line.trim()), shown(block, "new")[first].text];
    const { text } = await acceptSuggestion(plan, { block, first, last: first, lines }, tree(base));
    return { plan: text && (await readPlan(text)) };
  },
};

test.each(Object.keys(rewrites))(
  "after %s, each annotation is on its text, or is reported",
  async (name) => {
    let rewritten = 0;
    const property = fc.asyncProperty(
      fc.array(edits, { minLength: 1, maxLength: 3 }),
      edits,
      async (rounds, other) => {
        const base = fresh(30);
        const { source, lines } = planOfEdits("f", base, rounds.map(withLines));
        fc.pre(source !== "");
        const before = await readPlan(await annotate(source));
        const { plan, changes = [] } = await rewrites[name](before, base, withLines(other), lines);
        if (!plan || plan.source === before.source) return;
        rewritten++;
        expect(plan.problems).toEqual([]);
        for (const block of plan.blocks) {
          for (const { side, start, end, node } of block.annotations) {
            const covered = shown(block, side).filter(
              (line) => line[`${side}Line`] >= start && line[`${side}Line`] <= end,
            );
            const quoted = />(.*)</.exec(
              plan.source.slice(node.position.start.offset, node.position.end.offset),
            )[1];
            expect(covered.map(({ text }) => text)).toEqual([quoted]);
          }
        }
        const total = ({ blocks }) => blocks.flatMap(({ annotations }) => annotations).length;
        expect(total(plan) + changes.flatMap(({ lost }) => lost).length).toBe(total(before));
      },
    );
    await fc.assert(property, { seed, numRuns: 40 });
    expect(rewritten).toBeGreaterThan(5);
  },
);
