import { execFileSync } from "node:child_process";
import { cpSync, existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fixPlan, planToPatch, verifyPlan } from "../../../dist/plan.js";
import { damages, hunksOf, toBlock } from "../../damaged-diffs.js";
import { gitDiff, gitEnv, releasePair } from "../releases.js";

const read = (folder, file) =>
  existsSync(join(folder, file)) ? readFileSync(join(folder, file), "utf8") : undefined;

/** Each text file that a release changes or deletes, with its hunks. */
function diffsOf(folders, options = []) {
  return gitDiff([...options, ...folders])
    .split(/(?<=\n)(?=diff --git )/)
    .flatMap((diff) => {
      const path = /^--- a(\/.+?)\t?$/m.exec(diff)?.[1];
      return path ? { file: path.slice(folders[0].length + 1), hunks: hunksOf(diff) } : [];
    });
}

/** Fixes a plan of damaged diffs once, applies those that are then sound, and compares the files. */
async function tally([before, after], diffs, damage) {
  const damaged = diffs.map(({ file, hunks }) => toBlock(file, damage(hunks, file))).join("");
  const fixed = await fixPlan(damaged, { repo: before });
  const faults = fixed.problems.filter(({ rule }) => rule !== "elided-code");
  const repaired = [...fixed.text.matchAll(/^<CodeDiff file="(.*?)".*?^<\/CodeDiff>\n\n/gms)]
    .map(({ 0: text, 1: file, index }) => ({ text, file, start: index, end: index + text.length }))
    .filter(({ start, end }) =>
      faults.every(({ place }) => place.start.offset < start || place.start.offset >= end),
    );
  const plan = repaired.map(({ text }) => text).join("");
  const work = mkdtempSync(join(tmpdir(), "plandiff-bench-"));
  cpSync(before, work, { recursive: true });
  const { patch } = await planToPatch(plan, { repo: work });
  execFileSync("git", ["apply", "--whitespace=nowarn"], { cwd: work, input: patch, env: gitEnv });
  const wrong = repaired.filter(({ file }) => read(work, file) !== read(after, file));
  rmSync(work, { recursive: true });
  // A repaired diff must also be provable once it has landed.
  const { problems } = await verifyPlan(plan, { repo: after, expect: "applied" });
  const unproved = problems.filter(({ rule }) => rule === "unexpected-state").length;
  return {
    all: diffs.length,
    wrong: wrong.length,
    right: repaired.length - wrong.length - unproved,
  };
}

const isChanged = (folders) => (diff) => read(folders[1], diff.file) !== undefined;
const kinds = [
  ...Object.entries(damages).map(([name, damage]) => [
    name,
    (folders) => diffsOf(folders).filter(isChanged(folders)),
    damage,
  ]),
  [
    "a deletion with no lines",
    (folders) => diffsOf(folders).filter((diff) => !isChanged(folders)(diff)),
    (_, file) => [`--- a/${file}`, "+++ /dev/null", "@@ ... @@"],
  ],
  [
    "no context",
    (folders) => diffsOf(folders, ["-U0"]).filter(isChanged(folders)),
    (hunks) => hunks.flatMap(({ header, lines }) => [header, ...lines]),
  ],
];

export async function* rows() {
  const pairs = ["rxjs", "three"].map(releasePair);
  for (const [name, select, damage] of kinds) {
    const sum = { all: 0, right: 0, wrong: 0 };
    for (const folders of pairs) {
      const diffs = select(folders);
      const counts = diffs.length > 0 ? await tally(folders, diffs, damage) : {};
      for (const [key, count] of Object.entries(counts)) sum[key] += count;
    }
    yield {
      measure: `verify --fix: ${name}`,
      ours: `${sum.right} of ${sum.all} files exact, ${sum.wrong} wrong`,
      result: `${((sum.right / sum.all) * 100).toFixed(1)}%`,
      target: "95%, none wrong",
      met: sum.right >= sum.all * 0.95 && sum.wrong === 0,
    };
  }
}
