import { spawnSync } from "node:child_process";
import { cpSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, test } from "vitest";
import { cliPath, runCli } from "../cli/run-cli.ts";
import { runInProcess } from "../cli/run-in-process.ts";
import {
  changeReview,
  feedbackLines,
  readReleased,
  released,
  releasedJson,
  releaseRepository,
} from "./release-2.ts";

test.each([
  ["approved", "plans/retries.mdx", "plans/retries.review.json", "whole"],
  ["markdown", "plans/limits.md", "plans/limits.review.json", "md-line"],
  ["change", "change.review.json", "change.review.json", "whole"],
])("a reply in the %s review is added, and every field stays", async (name, path, file, id) => {
  const { cwd, env } = await releaseRepository({ changes: [`stored/${name}`] });
  const run = (...args: string[]) => runInProcess(["comments", path, ...args], { cwd, env });
  const { code, stderr } = await run("--reply", id, "--text", "Done.");
  expect(code, stderr).toBe(0);

  const { threads, verdicts } = releasedJson(`stored/${name}/${file}`);
  threads.find((thread) => thread.id === id).replies.push({ text: "Done." });
  expect(JSON.parse(readFileSync(join(cwd, file), "utf8"))).toMatchObject({ threads, verdicts });
  const { stdout } = await run();
  for (const line of feedbackLines({ threads, verdicts })) expect(stdout).toContain(line);
});

test.each([
  ["the working tree", { kind: "worktree" }, []],
  ["--base main", { kind: "base-worktree", baseRef: "main" }, ["--base", "main"]],
])("the comments and the verdict on %s are found in the data folder", async (_, target, flags) => {
  const { cwd, env, places } = await releaseRepository({ changes: ["input/after"] });
  cpSync(released("stored/change/change.review.json"), places.changeReview(target));
  const { code, stdout } = await runCli(["review", "--no-open", "--wait", ...flags], { cwd, env });
  expect(code, stdout).toBe(1);
  for (const line of feedbackLines(changeReview)) expect(stdout).toContain(line);
});

describe("a plan that the hook kept", () => {
  async function keptAs(verdict: string) {
    const { cwd, env, places } = await releaseRepository();
    const { event, answer } = releasedJson(`stored/hook/${verdict}.json`);
    const folder = places.keptPlan(event.session_id);
    cpSync(released(`stored/hook/${verdict}`), folder, { recursive: true });
    const feed = async (more = {}) => {
      const input = JSON.stringify({ ...event, cwd, ...more });
      return JSON.parse((await runCli(["hook", "--no-open"], { cwd, env, input })).stdout);
    };
    const run = (...args: string[]) =>
      runInProcess([...args, join(folder, "plan.md")], { cwd, env });
    return { event, answer, feed, run };
  }

  test("is still approved, for the agent and for verify", async () => {
    const { event, answer, feed, run } = await keptAs("approved");
    expect(await feed()).toMatchObject(answer);
    const { hookSpecificOutput } = await feed({
      hook_event_name: "PostToolUse",
      tool_response: event.tool_input,
    });
    for (const line of feedbackLines(releasedJson("stored/hook/approved/plan.review.json"))) {
      expect(hookSpecificOutput.additionalContext).toContain(line);
    }
    const { code, stdout } = await run("verify", "--approved", "--expect", "pending");
    expect(code, stdout).toBe(0);
  });

  test("is still not approved if changes were requested, and has its threads", async () => {
    const { run } = await keptAs("changes-requested");
    expect((await run("verify", "--approved")).code).toBe(1);
    const { stdout } = await run("comments");
    const review = releasedJson("stored/hook/changes-requested/plan.review.json");
    for (const line of feedbackLines(review)) expect(stdout).toContain(line);
  });
});

test.each([
  ["claude", "claude-settings.json", ".claude/settings.json", ".claude/skills"],
  ["codex", "codex-hooks.json", ".codex/hooks.json", ".agents/skills"],
])("the hooks for %s still run, and init adds no second set", async (agent, name, path, skills) => {
  const { cwd, env } = await releaseRepository({ changes: ["input/broken"] });
  cpSync(released(`stored/init/${name}`), join(cwd, path));
  cpSync(released(`stored/init/${agent}-skill.md`), join(cwd, skills, "plandiff/SKILL.md"));
  const program = join(cwd, "node_modules/.bin/plandiff");
  mkdirSync(dirname(program), { recursive: true });
  writeFileSync(program, `#!/bin/sh\nexec "${process.execPath}" "${cliPath}" "$@"\n`, {
    mode: 0o755,
  });

  const { hooks } = JSON.parse(readReleased(`stored/init/${name}`));
  const { stdout } = spawnSync("/bin/sh", ["-c", hooks.PostToolUse[0].hooks[0].command], {
    cwd,
    env: { PATH: process.env.PATH, ...env, CLAUDE_PROJECT_DIR: cwd },
    encoding: "utf8",
    input: JSON.stringify({
      hook_event_name: "PostToolUse",
      tool_name: "Write",
      tool_input: { file_path: join(cwd, "plans/retries.mdx") },
    }),
  });
  expect(JSON.parse(stdout)).toMatchObject({
    decision: "block",
    reason: expect.stringContaining("retries.mdx"),
  });

  const { code, stderr } = await runCli(["init", "--agent", agent], { cwd, env });
  expect(code, stderr).toBe(0);
  const updated = JSON.parse(readFileSync(join(cwd, path), "utf8")).hooks;
  for (const [event, [group]] of Object.entries<{ hooks: object[] }[]>(hooks)) {
    const handler = { ...group.hooks[0], command: expect.stringContaining("--git-common-dir") };
    expect(updated[event]).toMatchObject([{ ...group, hooks: [handler] }]);
  }
});
