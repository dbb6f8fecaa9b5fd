import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { project } from "./npm-project.ts";
import { tempFolder } from "./run-cli.ts";
import { runInProcess } from "./run-in-process.ts";
import { planFor, tempRepository, write } from "./verify-setup.ts";

const workflowPath = ".github/workflows/plans.yml";
const words = "one two three four five six seven eight nine".replaceAll(" ", "\n").concat("\n");
const code = (word) => ({ "a.txt": words.replace("two", word) });
const planText = (word = "2", status = "approved") =>
  `---\nstatus: ${status}\n---\n\n${planFor("a.txt", `@@ -1,4 +1,4 @@\n one\n-two\n+${word}\n three\n four\n`)}`;
const plan = (...args) => ({ "plans/p.mdx": planText(...args) });

/** Merges a pull request as GitHub does, and runs the workflow's commands in a clone of the merge. */
async function pullRequest(base, change, { flags = "", remove = "" } = {}) {
  const { cwd, shell, must } = await project();
  await runInProcess(["init", "--ci"], { cwd });
  const { steps } = parse(readFileSync(join(cwd, workflowPath), "utf8")).jobs.plans;
  write(cwd, { ...code("two"), ...base });
  must("git rm -qr plans/.keep; git add -A; git commit -m Base; git checkout -b change");
  write(cwd, change);
  must(`${remove && `git rm ${remove};`} git add -A; git commit -m Change; git checkout main`);
  must(
    "echo later > later.txt; git add -A; git commit -m Later; git merge --no-ff change -m Merge",
  );

  const runner = await tempFolder();
  const depth = steps[0].with["fetch-depth"];
  must(`git clone ${depth > 0 ? `--depth ${depth}` : ""} "file://${cwd}" clone`, runner);
  const [clone, summary] = [join(runner, "clone"), join(runner, "summary.md")];
  const runs = steps
    .flatMap(({ run }) => run ?? [])
    .map((run) =>
      shell(run + (run.includes(" gate ") ? flags : ""), clone, { GITHUB_STEP_SUMMARY: summary }),
    );
  return {
    isGreen: runs.every(({ status }) => status === 0),
    log: runs.map(({ output }) => output).join(""),
    summary: readFileSync(summary, "utf8"),
    hasPages: existsSync(join(clone, steps.at(-1).with.path, "index.html")),
  };
}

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
    "+deux",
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
  ["mends a typo in an old plan", history, typo, true, "it is history"],
  ["comes before any plan", {}, code("2"), true, "There is no plan in plans/ yet"],
  [
    "has no plan, with --require-plan",
    {},
    code("2"),
    false,
    "unplanned-change",
    { flags: " --require-plan" },
  ],
])(
  "a pull request that %s",
  { timeout: 60_000 },
  async (_, base, change, isGreen, said, options) => {
    const result = await pullRequest(base, change, options);
    expect(result, result.log).toMatchObject({
      isGreen,
      hasPages: true,
      log: expect.stringContaining(said),
    });
    expect(result.summary).toContain(`plandiff gate: ${isGreen ? "passed" : "failed"}`);
  },
);

test("init --ci overwrites nothing, and can be run twice", async () => {
  const cwd = await tempRepository({ "src/a": "a\n" });
  const init = () => runInProcess(["init", "--ci"], { cwd: join(cwd, "src") });
  expect(await init()).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/^Wrote .*no package-lock/s),
  });
  const { permissions, on } = parse(readFileSync(join(cwd, workflowPath), "utf8"));
  expect([permissions, on]).toEqual([{ contents: "read" }, "pull_request"]);
  expect(await init()).toMatchObject({ code: 0, stdout: expect.stringContaining("there already") });
  write(cwd, { [workflowPath]: "name: Mine\n" });
  expect(await init()).toMatchObject({ code: 2, stderr: expect.stringContaining("it exists") });
  expect(readFileSync(join(cwd, workflowPath), "utf8")).toBe("name: Mine\n");
});
