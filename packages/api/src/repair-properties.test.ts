import { readPlan } from "@plandiff/plan";
import { verifyAndFix } from "@plandiff/rewrite";
import { bytesOf } from "@plandiff/verify";
import fc from "fast-check";
import { expect, test } from "vitest";
import { git, tempRepository, write } from "../../../test/cli/verify-setup.ts";
import { damages, hunksOf, toBlock } from "../../../test/damaged-diffs.js";
import { seed } from "../../../test/seed.ts";
import { withCode } from "./open-code.ts";

const word = fc.noBias(fc.nat(40)).map((n) => `f('${n}', x);`);
const line = fc.oneof(
  {
    weight: 6,
    arbitrary: fc
      .tuple(fc.constantFrom("  ", "    ", "      "), word)
      .map((parts) => parts.join("")),
  },
  { weight: 1, arbitrary: fc.constantFrom("", "  }", "}") },
);
const edit = fc.tuple(fc.noBias(fc.nat(39)), fc.nat(2), fc.array(line, { maxLength: 3 }));
const change = fc.record({
  before: fc.array(line, { minLength: 40, maxLength: 40 }),
  edits: fc.array(edit, { minLength: 1, maxLength: 3 }),
});
const text = (lines) => `${lines.join("\n")}\n`;

test("a damaged diff of git's comes back exactly or not at all, and a second run changes nothing", async () => {
  const changes = fc.sample(change, { seed, numRuns: 60 });
  const after = changes.map(({ before, edits }) =>
    text(edits.reduce((lines, [at, count, added]) => lines.toSpliced(at, count, ...added), before)),
  );
  const repo = await tempRepository({ ...changes.map(({ before }) => text(before)) });
  write(repo, { ...after });
  const diffs = git(repo, ["diff"]).split(/^(?=diff --git )/m);
  git(repo, ["checkout", "."]);

  await withCode([], { repo }, async (read) => {
    const fix = async (source) => verifyAndFix(await readPlan(source), read, {}, true);
    for (const [name, damage] of Object.entries(damages)) {
      const blocks = diffs.map((diff) => toBlock(/\d+/.exec(diff)[0], damage(hunksOf(diff))));
      const fixed = await fix(blocks.join(""));
      const sound = fixed.results.filter(
        ({ block, state }) => state === "pending" && fixed.plan.blocks.includes(block),
      );
      expect(sound.length, name).toBeGreaterThan(diffs.length * 0.8);
      for (const { block } of sound) {
        expect(bytesOf(fixed.after.get(block.file)).toString(), name).toBe(after[block.file]);
      }
      expect((await fix(fixed.plan.source)).fixes, name).toEqual([]);
    }
  });
});
