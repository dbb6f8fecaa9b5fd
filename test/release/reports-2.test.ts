import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { runCli } from "../cli/run-cli.ts";
import { runInProcess } from "../cli/run-in-process.ts";
import { loosen, recordedRoot } from "./release.ts";
import {
  feedbackLines,
  planReview,
  readReleased,
  released,
  releasedJson,
  releaseRepository,
} from "./release-2.ts";

/** Runs a report's command in its repository, and checks the exit code. */
async function repeat(name: string, run = runInProcess) {
  const recorded = releasedJson(`reports/${name}`);
  const { cwd, env } = await releaseRepository(recorded);
  const { code, stdout, stderr } = await run(recorded.command.split(" "), { cwd, env });
  expect(code, stdout + stderr).toBe(recorded.exitCode);
  return { cwd, recorded, stdout: stdout.replaceAll(cwd, recordedRoot) };
}

const jsonReports = readdirSync(released("reports")).filter(
  (name) => releasedJson(`reports/${name}`).report,
);

test.each(jsonReports)("%s keeps its fields and its exit code", async (name) => {
  const today = JSON.parse((await repeat(name)).stdout);
  const { report } = JSON.parse(readReleased(`reports/${name}`), loosen);
  // A later release may find problems of more kinds, as long as the exit code stays.
  const isKnown = ({ rule }) => report.problems.some((problem) => problem.rule === rule);
  expect({ ...today, problems: today.problems?.filter(isKnown) }).toMatchObject(report);
});

test.each([
  ["wait-approved.json", planReview],
  ["wait-changes-requested.json", releasedJson("stored/markdown/plans/limits.review.json")],
])("%s ends at once, with its verdict and each open thread", async (name, review) => {
  const { stdout, recorded } = await repeat(name, runCli);
  expect(stdout.split("\n")[0]).toBe(recorded.text.split("\n")[0]);
  for (const line of feedbackLines(review)) expect(stdout).toContain(line);
});

test("rebase writes the same plan", async () => {
  const { cwd, recorded } = await repeat("rebase.json");
  expect(readFileSync(join(cwd, "plans/retries.mdx"), "utf8")).toBe(recorded.plan);
});
