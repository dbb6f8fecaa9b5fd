import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { runInNewContext } from "node:vm";
import { parse } from "yaml";
import { checkout } from "../package/working-tree.ts";
import { git } from "./verify-setup.ts";

export const workflowPath = ".github/workflows/plans.yml";

/** The workflow that `init --ci` wrote in a repository. */
export const readWorkflow = (cwd: string) => parse(readFileSync(join(cwd, workflowPath), "utf8"));

/** The event of a push to pull request 7, or of a label that is added or removed. */
export const pullRequestEvent = (action = "synchronize", name = "") => ({
  event_name: "pull_request",
  ref: "refs/pull/7/merge",
  event: { action, label: { name }, merge_group: {} },
});

/** The event of pull request 7 in a merge queue. */
export const queueEvent = (base: string) => ({
  event_name: "merge_group",
  ref: `refs/heads/gh-readonly-queue/pr-team/main/pr-7-${base}`,
  event: { action: "checks_requested", label: {}, merge_group: { base_sha: base } },
});

/** Stands in for `gh`, and knows only the labels of pull request 7. */
const gh = `#!/bin/sh
[ -n "$GH_TOKEN" ] && [ "$*" = "pr view 7 --repo team/app --json labels --jq .labels[].name" ] && echo "$LABELS"
`;

/**
 * Runs the workflow's commands as GitHub's runner does, in a clone of a repository's `HEAD` that is
 * made under `folder`. Its expressions use only what GitHub's language shares with JavaScript.
 */
export function runWorkflow(
  repository: string,
  folder: string,
  github,
  { labels = [], env = {} } = {},
) {
  const temp = mkdtempSync(join(folder, "runner-"));
  const [clone, summary, paths, outputs] = ["clone", "summary", "paths", "outputs"].map((name) =>
    join(temp, name),
  );
  git(temp, ["clone", `file://${repository}`, clone]);
  git(clone, ["checkout", "--detach"]);
  for (const file of [summary, paths]) writeFileSync(file, "");
  writeFileSync(join(temp, "gh"), gh, { mode: 0o755 });
  // The checkout's own programs would stand in for any that the install lacks.
  const system = process.env.PATH.split(delimiter).filter((each) => !each.startsWith(checkout));

  const steps = {};
  const context = { github: { ...github, token: "token" }, steps, cancelled: () => false };
  const evaluate = (text: string) => runInNewContext(text.slice(3, -2), context) ?? "";
  const failed = [];
  let log = "";
  for (const step of readWorkflow(clone).jobs.plans.steps.filter(({ run }) => run)) {
    steps[step.id] = { outcome: "skipped", outputs: {} };
    if (step.if ? !evaluate(step.if) : failed.length > 0) continue;
    writeFileSync(outputs, "");
    const { status, stdout, stderr } = spawnSync("bash", ["-e", "-c", step.run], {
      cwd: clone,
      encoding: "utf8",
      env: {
        ...process.env,
        ...env,
        ...Object.fromEntries(
          Object.entries(step.env ?? {}).map(([name, text]) => [name, evaluate(text)]),
        ),
        PATH: [...linesOf(paths).toReversed(), temp, ...system].join(delimiter),
        CI: "true",
        // With the tests' own value, npm would leave development dependencies out.
        NODE_ENV: undefined,
        LABELS: labels.join("\n"),
        RUNNER_TEMP: temp,
        GITHUB_REF: github.ref,
        GITHUB_REPOSITORY: "team/app",
        GITHUB_PATH: paths,
        GITHUB_OUTPUT: outputs,
        GITHUB_STEP_SUMMARY: summary,
      },
    });
    log += stdout + stderr;
    if (status !== 0) failed.push(step.name);
    steps[step.id] = {
      outcome: status === 0 ? "success" : "failure",
      outputs: Object.fromEntries(linesOf(outputs).map((line) => line.split("="))),
    };
  }
  return { failed, log, summary: readFileSync(summary, "utf8"), clone };
}

const linesOf = (file: string) => readFileSync(file, "utf8").split("\n").filter(Boolean);
