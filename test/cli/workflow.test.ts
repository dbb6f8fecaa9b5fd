import { existsSync, mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { project } from "./npm-project.ts";
import { tempFolder } from "./run-cli.ts";
import { runInProcess } from "./run-in-process.ts";
import { commit, git, planFor, tempRepository, write } from "./verify-setup.ts";
import { pullRequestEvent, queueEvent, readWorkflow, runWorkflow } from "./workflow-runner.ts";

const words = "one two three four five six seven eight nine".replaceAll(" ", "\n").concat("\n");
const code = (word) => ({ "a.txt": words.replace("two", word) });
const planText = (word = "2", status = "approved") =>
  `---\nstatus: ${status}\n---\n\n${planFor("a.txt", `@@ -1,4 +1,4 @@\n one\n-two\n+${word}\n three\n four\n`)}`;
const plan = (...args) => ({ "plans/p.mdx": planText(...args) });

/** Writes the workflow, and merges a pull request as GitHub does. */
async function merge(cwd, base, change, { flags = [], remove = "" } = {}) {
  await runInProcess(["init", "--ci", ...flags], { cwd });
  write(cwd, { ...code("two"), ...base });
  commit(cwd);
  git(cwd, ["checkout", "-b", "change"]);
  write(cwd, change);
  if (remove) git(cwd, ["rm", remove]);
  commit(cwd);
  git(cwd, ["checkout", "-"]);
  write(cwd, { "later.txt": "later\n" });
  commit(cwd);
  git(cwd, ["merge", "--no-ff", "change", "-m", "Merge"]);
}

/** Runs the workflow's calls of plandiff on a pull request. To be quick, they run in this process. */
async function pullRequest(base, change, { flags = "", remove = "" } = {}) {
  const cwd = await tempRepository({});
  await merge(cwd, base, change, { flags: ["--package", "plandiff.tgz"], remove });
  mkdirSync(join(cwd, "plans"), { recursive: true });
  const summary = join(await tempFolder(), "summary.md");
  const values = { '"$GITHUB_STEP_SUMMARY"': summary, '"$BASE"': "HEAD^" };
  const { steps } = readWorkflow(cwd).jobs.plans;
  const runs = [];
  for (const args of steps.flatMap(({ run }) => run?.match(/(?<=\bplandiff ).*/) ?? [])) {
    const words = args.replace(/ \$\{AMENDED.*/, flags).split(" ");
    runs.push(
      await runInProcess(
        words.map((word) => values[word] ?? word),
        { cwd },
      ),
    );
  }
  return {
    isGreen: runs.every((run) => run.code === 0),
    log: runs.map(({ stdout, stderr }) => stdout + stderr).join(""),
    summary: readFileSync(summary, "utf8"),
    hasPages: existsSync(join(cwd, steps.at(-1).with.path, "index.html")),
  };
}

const env = { npm_config_offline: "true", npm_config_audit: "false" };

test("the workflow runs in an npm project, and nothing that the install makes is a change", async () => {
  const { cwd, must } = await project();
  must("npm pkg set scripts.prepare='touch made.txt'; rm .gitignore; rm -r node_modules");
  await merge(cwd, plan(), code("2"));
  const { failed, log, summary } = runWorkflow(cwd, await tempFolder(), pullRequestEvent(), {
    env,
  });
  expect(failed, log).toEqual([]);
  expect(summary).toContain("**implemented**");
});

test("the label accepts an amendment in the run that adding it starts, and in a merge queue", async () => {
  const { cwd } = await project();
  await merge(cwd, plan(), { ...plan("deux"), ...code("deux") });
  for (const { run = "" } of readWorkflow(cwd).jobs.plans.steps) expect(run).not.toContain("{{");
  const folder = await tempFolder();
  const passes = (event, labels = ["bug", "plan-amended"]) => {
    const { failed, log } = runWorkflow(cwd, folder, event, { labels, env });
    if (failed.length > 0) expect(log).toContain("amended-plan");
    return failed.length === 0;
  };
  const queue = queueEvent(git(cwd, ["rev-parse", "HEAD^"]).trim());
  expect(passes(pullRequestEvent("labeled", "plan-amended"))).toBe(true);
  expect(passes(pullRequestEvent("labeled", "bug"))).toBe(false);
  expect(passes(pullRequestEvent("unlabeled", "plan-amended"))).toBe(false);
  expect(passes(pullRequestEvent("synchronize"))).toBe(false);
  expect(passes(queue)).toBe(true);
  expect(passes(queue, ["not-plan-amended"])).toBe(false);
});

const history = { ...plan(), ...code("later") };
const typo = { "plans/p.mdx": `${planText()}A typo, mended.\n`, "b.txt": "b\n" };

test.each([
  ["proposes a plan", {}, plan(), true, "proposed "],
  [
    "revises a plan so that it does not fit",
    plan(),
    { "plans/p.mdx": planText().replace("-two", "-too") },
    false,
    "plandiff conflict",
  ],
  ["adds a plan with its code", {}, { ...plan(), ...code("2") }, true, "implemented "],
  [
    "adds a plan with more than its code",
    {},
    { ...plan(), ...code("2"), "b.txt": "b\n" },
    false,
    "::error file=b.txt,",
  ],
  ["implements a plan that was merged earlier", plan(), code("2"), true, "implemented "],
  [
    "deviates from that plan, and deletes it",
    plan(),
    code("deux"),
    false,
    "Found `deux`",
    { remove: "plans/p.mdx" },
  ],
  [
    "marks a plan completed with no code",
    plan(),
    plan("2", "completed"),
    false,
    "unexpected-state",
  ],
  ["rewrites the plan to fit", plan(), { ...plan("deux"), ...code("deux") }, false, "amended-plan"],
  [
    "does so with --allow-amended",
    plan(),
    { ...plan("deux"), ...code("deux") },
    true,
    "amended ",
    { flags: " --allow-amended" },
  ],
  [
    "touches lines near a plan's",
    plan(),
    { "a.txt": words.replace("four", "4") },
    true,
    "plandiff rebase plans/p.mdx",
  ],
  ["abandons a plan", plan(), { ...plan("2", "abandoned"), ...code("deux") }, true, "abandoned "],
  ["mends a typo in an old plan", history, typo, true, "the code is not checked against it"],
  ["comes before any plan", {}, code("2"), true, "There is no plan in plans/ yet"],
  [
    "has no plan, with --require-plan",
    {},
    code("2"),
    false,
    "unplanned-change",
    { flags: " --require-plan" },
  ],
])("a pull request that %s", async (_, base, change, isGreen, said, options) => {
  const result = await pullRequest(base, change, options);
  expect(result, result.log).toMatchObject({
    isGreen,
    hasPages: true,
    log: expect.stringContaining(said),
  });
  expect(result.summary).toContain(`plandiff gate: ${isGreen ? "passed" : "failed"}`);
});
