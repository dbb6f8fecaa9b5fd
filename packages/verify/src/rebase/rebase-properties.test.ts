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
import { bytesOf } from "../code/text-file.ts";
import { rebasePlan } from "./rebase-plan.ts";

test("a rebase succeeds exactly when `git merge-file` does, and gives the same file", async () => {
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
      expect(result.type, `${source}${code}${JSON.stringify(result.problems)}`).toBe(
        git.status === 0 ? "rebased" : "conflict",
      );
      if (result.type === "conflict") return;
      const file = result.comparison.after.get("f");
      expect(file ? bytesOf(file).toString() : code).toBe(git.stdout.toString());
      expect(proseOf(result.plan.source)).toEqual(proseOf(source));
    },
  );
  await fc.assert(property, { seed, numRuns: 100 });
  expect(outcomes.size).toBe(2);
}, 60_000);
