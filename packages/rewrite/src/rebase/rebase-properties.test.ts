import { spawnSync } from "node:child_process";
import { readPlan } from "@plandiff/plan";
import fc from "fast-check";
import { expect, test } from "vitest";
import { tempFolder } from "../../../../test/cli/run-cli.ts";
import { write } from "../../../../test/cli/verify-setup.ts";
import {
  edited,
  planOfEdits,
  proseOf,
  someEdits,
  someLines,
} from "../../../../test/edited-files.ts";
import { reader } from "../../../../test/memory-repository.ts";
import { seed } from "../../../../test/seed.ts";
import { rebasePlan } from "./rebase-plan.ts";

/** For each generated case that `git merge-file` merges, whether a rebase gives the same file. */
async function compareWithGit(mark) {
  const cwd = await tempFolder({});
  const rounds = fc.array(someEdits, { minLength: 1, maxLength: 3 });
  const marked = (edits) => edits.map((edit) => ({ ...edit, add: edit.add.map(mark) }));
  const agreements = [];
  for (const [text, steps, edits] of fc.sample(fc.tuple(someLines, rounds, someEdits), {
    seed,
    numRuns: 100,
  })) {
    const base = text.map(mark);
    const { source, lines } = planOfEdits("f", base, steps.map(marked));
    const code = edited(base, marked(edits)).join("");
    write(cwd, { code, base: base.join(""), planned: lines.join("") });
    const git = spawnSync("git", ["merge-file", "-p", "code", "base", "planned"], { cwd });
    if (source === "" || git.status !== 0) continue;

    const [from, onto] = [reader({ f: base.join("") }), reader({ f: code })];
    const { plan, outcome } = await rebasePlan(await readPlan(source), { from, onto });
    if (plan) expect(proseOf(plan.source)).toEqual(proseOf(source));
    agreements.push((await outcome?.tree().read("f"))?.bytes.equals(git.stdout) ?? false);
  }
  expect(agreements.length).toBeGreaterThan(30);
  return agreements;
}

test("where `git merge-file` merges, a rebase gives the same file", async () => {
  let count = 0;
  expect(await compareWithGit((line) => `${1000 + count++} ${line}`)).not.toContain(false);
});

// Among equal lines, two diffs of the same texts may differ, as git's own algorithms do.
test("it nearly always does where half of the lines are repeated", async () => {
  const agreements = await compareWithGit((line) => line);
  expect(agreements.filter(Boolean).length / agreements.length).toBeGreaterThan(0.95);
});
