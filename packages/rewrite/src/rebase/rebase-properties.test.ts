import { spawnSync } from "node:child_process";
import { readPlan } from "@plandiff/plan";
import { bytesOf } from "@plandiff/verify";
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

test("where `git merge-file` merges, a rebase gives the same file", async () => {
  const cwd = await tempFolder({});
  const outcomes = new Set();
  const rounds = fc.array(someEdits, { minLength: 1, maxLength: 3 });
  const property = fc.asyncProperty(
    someLines,
    rounds,
    someEdits,
    fc.boolean(),
    async (base, steps, edits, isBegun) => {
      const { source, lines } = planOfEdits("f", base, steps);
      fc.pre(source !== "");
      const code = edited(isBegun ? edited(base, steps[0]) : base, edits).join("");
      write(cwd, { code, base: base.join(""), planned: lines.join("") });
      const git = spawnSync("git", ["merge-file", "-p", "code", "base", "planned"], { cwd });

      const [from, onto] = [reader({ f: base.join("") }), reader({ f: code })];
      const result = await rebasePlan(await readPlan(source), { from, onto });
      outcomes.add(result.type);
      if (git.status !== 0) return;
      expect(result.type, `${source}${code}${JSON.stringify(result.problems)}`).toBe("rebased");
      const file = result.outcome.after.get("f");
      expect(file ? bytesOf(file).toString() : code).toBe(git.stdout.toString());
      expect(proseOf(result.plan.source)).toEqual(proseOf(source));
    },
  );
  await fc.assert(property, { seed, numRuns: +(process.env.RUNS ?? 100) });
  expect(outcomes.size).toBe(2);
}, 60_000);
