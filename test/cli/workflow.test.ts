import { execSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { runInNewContext } from "node:vm";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { project } from "./npm-project.ts";
import { tempFolder } from "./run-cli.ts";
import { runInProcess } from "./run-in-process.ts";
import { commit, git, planFor, tempRepository, write } from "./verify-setup.ts";

const workflowPath = ".github/workflows/plans.yml";
const words = "one two three four five six seven eight nine".replaceAll(" ", "\n").concat("\n");
const code = (word) => ({ "a.txt": words.replace("two", word) });
const planText = (word = "2", status = "approved") =>
  `---\nstatus: ${status}\n---\n\n${planFor("a.txt", `@@ -1,4 +1,4 @@\n one\n-two\n+${word}\n three\n four\n`)}`;
const plan = (...args) => ({ "plans/p.mdx": planText(...args) });

/** Merges a pull request as GitHub does, and gives a clone of the merge as the workflow makes it. */
async function checkOutMerge(cwd, base, change, remove) {
  await runInProcess(["init", "--ci"], { cwd });
  const { steps } = parse(readFileSync(join(cwd, workflowPath), "utf8")).jobs.plans;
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

  const runner = await tempFolder();
  const depth = steps[0].with["fetch-depth"];
  git(runner, ["clone", ...(depth > 0 ? [`--depth=${depth}`] : []), `file://${cwd}`, "clone"]);
  return {
    clone: join(runner, "clone"),
    summary: join(runner, "summary.md"),
    commands: steps.flatMap(({ run }) => run ?? []),
    pages: join(runner, "clone", steps.at(-1).with.path, "index.html"),
  };
}

/** Runs the workflow's commands on a pull request. To be quick, plandiff's run in this process. */
async function pullRequest(base, change, { flags = "", remove = "" } = {}) {
  const merge = await checkOutMerge(await tempRepository({}), base, change, remove);
  const { clone: cwd, summary, commands, pages } = merge;
  const runs = [];
  for (const command of commands.filter((each) => each !== "npm ci")) {
    const [, args] = command.split("npx --no-install plandiff ");
    if (args === undefined) {
      execSync(command, { cwd });
      continue;
    }
    const words = (args.startsWith("gate ") ? args.replace(/ \$\{AMENDED.*/, flags) : args).split(
      " ",
    );
    const expanded = words.map((word) => (word === '"$GITHUB_STEP_SUMMARY"' ? summary : word));
    runs.push(await runInProcess(expanded, { cwd }));
  }
  return {
    isGreen: runs.every((run) => run.code === 0),
    log: runs.map(({ stdout, stderr }) => stdout + stderr).join(""),
    summary: readFileSync(summary, "utf8"),
    hasPages: existsSync(pages),
  };
}

test("the workflow's commands run as they stand, with npm and a shell", async () => {
  const { cwd, shell } = await project();
  const { clone, summary, commands, pages } = await checkOutMerge(cwd, plan(), code("2"));
  for (const command of commands) {
    const { status, output } = shell(command, clone, { GITHUB_STEP_SUMMARY: summary });
    expect(status, output).toBe(0);
  }
  expect(readFileSync(summary, "utf8")).toContain("**implemented**");
  expect(existsSync(pages)).toBe(true);
});

test("the label accepts an amendment only in the run that adding it starts", async () => {
  const cwd = await tempRepository({});
  await runInProcess(["init", "--ci"], { cwd });
  const { on, jobs } = parse(readFileSync(join(cwd, workflowPath), "utf8"));
  expect(on.pull_request.types).toEqual(
    expect.arrayContaining(["synchronize", "labeled", "unlabeled"]),
  );
  for (const { run = "" } of jobs.plans.steps) expect(run).not.toContain("{{");
  const { env, run } = jobs.plans.steps.find((step) => step.env);
  const isAllowed = (action, name) => {
    // The expression uses only what GitHub's language shares with JavaScript.
    const github = { event: { action, label: { name } } };
    const AMENDED = runInNewContext(env.AMENDED.slice(3, -2), { github });
    return execSync(`echo ${run}`, { env: { AMENDED } }).includes("--allow-amended");
  };
  expect(isAllowed("labeled", "plan-amended")).toBe(true);
  expect(isAllowed("labeled", "bug")).toBe(false);
  expect(isAllowed("unlabeled", "plan-amended")).toBe(false);
  expect(isAllowed("synchronize", undefined)).toBe(false);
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

test("init --ci overwrites nothing, and can be run twice", async () => {
  const cwd = await tempRepository({ "src/a": "a\n" });
  const init = () => runInProcess(["init", "--ci"], { cwd: join(cwd, "src") });
  expect(await init()).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/^Wrote .*no package-lock/s),
  });
  const { permissions, on } = parse(readFileSync(join(cwd, workflowPath), "utf8"));
  expect([permissions, Object.keys(on)]).toEqual([{ contents: "read" }, ["pull_request"]]);
  expect(await init()).toMatchObject({ code: 0, stdout: expect.stringContaining("there already") });
  write(cwd, { [workflowPath]: "name: Mine\n" });
  expect(await init()).toMatchObject({ code: 2, stderr: expect.stringContaining("it exists") });
  expect(readFileSync(join(cwd, workflowPath), "utf8")).toBe("name: Mine\n");
});
