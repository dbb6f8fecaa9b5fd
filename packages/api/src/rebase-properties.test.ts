import { spawnSync } from "node:child_process";
import { readPlan } from "@plandiff/plan";
import { mergeFile } from "@plandiff/repo";
import { rebasePlan } from "@plandiff/rewrite";
import fc from "fast-check";
import { expect, test } from "vitest";
import { tempFolder } from "../../../test/cli/run-cli.ts";
import { write } from "../../../test/cli/verify-setup.ts";
import { edited, planOfEdits, proseOf, someEdits, someLines } from "../../../test/edited-files.ts";
import { reader } from "../../../test/memory-repository.ts";
import { seed } from "../../../test/seed.ts";

/** For each generated case that `git merge-file` merges, whether a rebase gives the same file. */
async function compareWithGit(mark, merge?) {
  const cwd = await tempFolder({});
  const rounds = fc.array(someEdits, { minLength: 1, maxLength: 3 });
  const marked = (edits) => edits.map((edit) => ({ ...edit, add: edit.add.map(mark) }));
  const agreements = [];
  for (const [text, steps, edits] of fc.sample(fc.tuple(someLines, rounds, someEdits), {
    seed,
    numRuns: 60,
  })) {
    const base = text.map(mark);
    const { source, lines } = planOfEdits("f", base, steps.map(marked));
    const code = edited(base, marked(edits)).join("");
    write(cwd, { code, base: base.join(""), planned: lines.join("") });
    const git = spawnSync("git", ["merge-file", "-p", "code", "base", "planned"], { cwd });
    if (source === "" || git.status !== 0) continue;

    const [from, onto] = [reader({ f: base.join("") }), reader({ f: code })];
    const { plan, outcome } = await rebasePlan(await readPlan(source), { from, onto, merge });
    if (plan) expect(proseOf(plan.source)).toEqual(proseOf(source));
    agreements.push((await outcome?.tree().read("f"))?.bytes.equals(git.stdout) ?? false);
  }
  expect(agreements.length).toBeGreaterThan(15);
  return agreements;
}

test("where no line is repeated, following the lines gives what `git merge-file` does", async () => {
  let count = 0;
  expect(await compareWithGit((line) => `${1000 + count++} ${line}`)).not.toContain(false);
});

test("where half of them are, a rebase still does", async () => {
  expect(await compareWithGit((line) => line, mergeFile)).not.toContain(false);
});

test("git chooses which of several equal lines an addition stands above", async () => {
  const { source } = planOfEdits(
    "f",
    ["x\n", "a\n", "a\n", "y\n"],
    [[{ at: 1, remove: 0, add: ["new\n"] }]],
  );
  const [from, onto] = [reader({ f: "x\na\na\ny\n" }), reader({ f: "x\na\na\na\ny\n" })];
  const { outcome } = await rebasePlan(await readPlan(source), { from, onto, merge: mergeFile });
  expect((await outcome.tree().read("f")).bytes.toString()).toBe("x\nnew\na\na\na\ny\n");
});
