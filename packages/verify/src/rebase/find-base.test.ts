import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { readPlan } from "@plandiff/plan";
import { expect, test } from "vitest";
import { commit, git, tempRepository, write } from "../../../../test/cli/verify-setup.ts";
import { withCode } from "../code/open-code.ts";
import { findPlanBase, withHistory } from "./find-base.ts";
import { rebasePlan } from "./rebase-plan.ts";

const words = "one\ntwo\nthree\nfour\nfive\nsix\nseven\n";
const planText = (file, line = "two") =>
  `<CodeDiff file="${file}">\n\n\`\`\`diff\n@@ -1,5 +1,5 @@\n one\n-${line}\n+2\n three\n four\n five\n\`\`\`\n\n</CodeDiff>\n`;

test("finds the newest commit at which a plan was pending, and the renames since", async () => {
  const repo = await tempRepository({ "app/src/a.txt": words });
  write(repo, { "other.txt": "x\n" });
  commit(repo);
  const pending = git(repo, ["rev-parse", "HEAD"]).trim();
  write(repo, { "app/src/a.txt": words.replace("five", "FIVE") });
  commit(repo);
  git(repo, ["mv", "app/src", "app/lib"]);
  commit(repo);

  for (const [folder, prefix] of [
    [repo, "app/"],
    [join(repo, "app"), ""],
  ]) {
    const plan = await readPlan(planText(`${prefix}src/a.txt`));
    const options = { repo: folder, ref: "HEAD" };
    await withHistory(options, async (history) => {
      const base = await findPlanBase(plan, history);
      expect(base).toMatchObject({ type: "found", id: pending });
      const rebased = await withCode([plan], options, (onto) =>
        rebasePlan(plan, { from: base.read, onto, renames: base.renames }),
      );
      expect(rebased.plan.source).toBe(planText(`${prefix}lib/a.txt`).replace("five", "FIVE"));
      const never = await readPlan(planText(`${prefix}src/a.txt`, "deux"));
      expect(await findPlanBase(never, history)).toEqual({ type: "not-found" });
    });
  }

  git(repo, ["clone", "--depth=2", pathToFileURL(repo).href, "shallow"]);
  const plan = await readPlan(planText("app/src/a.txt"));
  const found = withHistory({ repo: join(repo, "shallow") }, (history) =>
    findPlanBase(plan, history),
  );
  expect(await found).toEqual({ type: "shallow" });
});
