import { createHash } from "node:crypto";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { startReview } from "../cli/review-server.ts";
import { gitEnv, recordedRoot, released, releaseRepository } from "./release.ts";

/** Results that the release got wrong. */
const corrections = {
  // It blamed the added line of a diff whose removed line is not at the base of `--since`.
  verify: ({ problems }) => Object.assign(problems[0], { line: 8, endLine: 8, fenceLine: 3 }),
};

test.each([
  ["check", "check --format json plans/broken.mdx plans/none.mdx", 2],
  ["check-fix", "check --fix --format json plans/broken.mdx", 1],
  ["check-sarif", "check --format sarif plans/broken.mdx", 1],
  [
    "verify",
    "verify --format json --expect applied --since main plans/plan.mdx plans/conflict.mdx",
    1,
  ],
  ["verify-sarif", "verify --format sarif plans/plan.mdx plans/conflict.mdx", 1],
  ["build", "build --format json plans/plan.mdx", 0],
  ["send", "send --to stdout --json --diff-timeout 60 -- echo Done.", 0],
])("the %s report keeps its fields and its exit code", async (name, command, exitCode) => {
  const { run, expectKeepsFields } = await releaseRepository();
  const { code, stdout, stderr } = await run(command.split(" "));
  expect(code, stderr).toBe(exitCode);
  expectKeepsFields(stdout, `reports/${name}.json`, corrections[name]);
});

test("the review of a change keeps the fields of its state and its snapshot", async () => {
  const { cwd, expectKeepsFields } = await releaseRepository();
  cpSync(released("stored/summaries.json"), join(cwd, "plans/summaries.json"));
  const { api } = await startReview(["--summaries", "plans/summaries.json"], { cwd, env: gitEnv });
  await expect.poll(async () => (await api("state")).body.notes.summary).toBeDefined();
  for (const route of ["state", "snapshot"]) {
    const { body } = await api(route);
    expectKeepsFields(JSON.stringify(body), `reports/review-change-${route}.json`);
  }
});

test.each(["conflict", "broken"])("the review of %s.mdx keeps its state's fields", async (name) => {
  const { cwd, expectKeepsFields } = await releaseRepository();
  const { api } = await startReview([`plans/${name}.mdx`], { cwd, env: gitEnv });
  const { body } = await api("state");
  // In a live review, a block's id ends with a hash of the plan's path.
  const idEnding = (root: string) => {
    const path = JSON.stringify([`${root}/plans/${name}.mdx`]);
    return `-${createHash("sha256").update(path).digest("hex").slice(0, 4)}"`;
  };
  const state = JSON.stringify(body).replaceAll(idEnding(cwd), idEnding(recordedRoot));
  expectKeepsFields(state, `reports/review-${name}-plan-state.json`);
});
