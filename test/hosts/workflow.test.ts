import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, inject, test } from "vitest";
import { runInProcess } from "../cli/run-in-process.ts";
import { commit, git, planFor, tempRepository, write } from "../cli/verify-setup.ts";
import { workflowForms } from "../cli/workflow-forms.ts";
import { pullRequestEvent, queueEvent, runWorkflow, workflowPath } from "../cli/workflow-runner.ts";

const actionlint = process.env.PLANDIFF_ACTIONLINT || "actionlint";

test.each(workflowForms)("actionlint passes the workflow for %s", async (_, files, flags) => {
  const cwd = await tempRepository(files);
  await runInProcess(["init", "--ci", ...flags], { cwd });
  const { error, status, stdout, stderr } = spawnSync(actionlint, [workflowPath], {
    cwd,
    encoding: "utf8",
  });
  if (error) {
    const advice = "Put it on the PATH or in PLANDIFF_ACTIONLINT, or run .ci/run.";
    throw new Error(`actionlint did not start. ${advice}`, { cause: error });
  }
  expect(status, stdout + stderr).toBe(0);
});

const code = (tries: number) =>
  `def fetch(url):\n    tries = ${tries}\n    return get(url, tries)\n`;
const diff =
  "@@ -1,3 +1,3 @@\n def fetch(url):\n-    tries = 1\n+    tries = 3\n     return get(url, tries)\n";

test.each([
  ["pull request", {}, []],
  ["pull request", { "extra.py": "print(1)\n" }, ["Hold the change to its plans"]],
  ["merge queue", {}, []],
  ["merge queue", { "extra.py": "print(1)\n" }, ["Hold the change to its plans"]],
])("a Python repository runs the packed package in a %s, with %j", async (where, extra, failed) => {
  const { tarball, folder } = inject("hosts");
  const spec = `our tools/"it's" $HOME: plandiff.tgz`;
  const cwd = await tempRepository({
    "app.py": code(1),
    "plans/retries.mdx": planFor("app.py", diff),
    [spec]: readFileSync(tarball),
  });
  await runInProcess(["init", "--ci", "--package", spec], { cwd });
  commit(cwd);
  // With two commits, `HEAD^` misses the extra file where a queue rebases them.
  git(cwd, ["checkout", "-b", "change"]);
  for (const files of [extra, { "app.py": code(3) }]) {
    write(cwd, files);
    commit(cwd);
  }
  git(cwd, ["checkout", "-"]);
  write(cwd, { "ahead.py": "print(2)\n" });
  commit(cwd);
  const base = git(cwd, ["rev-parse", "HEAD"]).trim();
  const isQueue = where === "merge queue";
  git(cwd, isQueue ? ["rebase", base, "change"] : ["merge", "--no-ff", "change", "-m", "Merge"]);

  const env = { npm_config_prefer_offline: "true", npm_config_audit: "false" };
  const run = runWorkflow(cwd, folder, isQueue ? queueEvent(base) : pullRequestEvent(), { env });
  expect(run.failed, run.log).toEqual(failed);
  expect(run.summary).toContain("**implemented**");
  expect(run.log.match(/(?<=^::error file=)[^,]+/gm) ?? []).toEqual(Object.keys(extra));
  expect(git(run.clone, ["status", "--porcelain", "--ignored"])).toBe("?? plan-pages/\n");
  expect(existsSync(join(run.clone, "plan-pages/index.html"))).toBe(true);
});
