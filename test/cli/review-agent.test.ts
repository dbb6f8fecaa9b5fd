import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { isRunning, standIns } from "../agents/stand-ins.ts";
import { changedRepository, eventually, reviewWithAgents } from "./review-agent-setup.ts";
import { spawnReview } from "./review-server.ts";
import { tempFolder } from "./run-cli.ts";
import { runInProcess } from "./run-in-process.ts";
import { commit, write } from "./verify-setup.ts";

const valueAfter = (argv: string[], flag: string) => argv[argv.indexOf(flag) + 1];
const agentFiles = (folder: string) => readdirSync(folder).filter((name) => /agent/.test(name));

describe("access", () => {
  test("claude reads a working tree from its root, without the repository's settings", async () => {
    const cwd = await changedRepository();
    const review = await reviewWithAgents(["--agent", "claude", "--repo", "src"], [], cwd);
    expect((await review.noted()).notes).toMatchObject({
      accessMode: "checkout-read-only",
      fast: false,
      errors: [],
    });
    const [{ argv, cwd: ranIn, stdin, env }] = review.calls();
    expect(ranIn).toBe(cwd);
    expect(valueAfter(argv, "--tools")).toBe("Read,Grep,Glob");
    expect(valueAfter(argv, "--permission-mode")).toBe("plan");
    expect(valueAfter(argv, "--setting-sources")).toBe("user");
    expect(JSON.parse(valueAfter(argv, "--settings"))).toEqual({
      disableAllHooks: true,
      permissions: { deny: expect.arrayContaining(["Read(**/.env)", "Read(**/*.pem)"]) },
    });
    expect(argv).toEqual(
      expect.arrayContaining(["--strict-mcp-config", "--no-session-persistence"]),
    );
    expect(env.CLAUDE_CODE_DISABLE_ATTACHMENTS).toBe("1");
    expect(stdin).toContain("src/queue.ts");
    expect(argv.join(" ")).not.toContain("queue");
  });

  test("codex reads a working tree in its sandbox, and its schema file is temporary", async () => {
    const review = await reviewWithAgents(["--agent", "codex", "--base", "base", "--fast"]);
    expect((await review.noted()).notes).toMatchObject({ fast: true, errors: [] });
    const [{ argv, cwd, files }] = review.calls();
    expect([cwd, valueAfter(argv, "-C")]).toEqual([review.cwd, review.cwd]);
    expect(valueAfter(argv, "--sandbox")).toBe("read-only");
    const flags = ["--ephemeral", "--ignore-user-config", "--ignore-rules", "features.hooks=false"];
    expect(argv).toEqual(expect.arrayContaining([...flags, 'service_tier="fast"']));
    expect(argv).not.toContain("features.shell_tool=false");
    expect(Object.keys(files).map(existsSync)).toEqual([false]);
  });

  test("two commits give claude an empty folder and no tools", async () => {
    const cwd = await changedRepository();
    commit(cwd);
    const args = ["--agent", "claude", "--fast", "--base", "base", "--head", "HEAD"];
    const review = await reviewWithAgents(args, [], cwd);
    expect((await review.noted()).notes.accessMode).toBe("snapshot-only");
    const [call] = review.calls();
    expect([call.listing, existsSync(call.cwd), call.env.PWD]).toEqual([[], false, call.cwd]);
    expect(valueAfter(call.argv, "--tools")).toBe("");
    expect(JSON.parse(valueAfter(call.argv, "--settings")).fastMode).toBe(true);
  });

  test.each([
    ["claude", ["--exclude", "*.lock"], ".env.example", "snapshot-only"],
    ["codex", [], "app/.env", "snapshot-only"],
    ["codex", [], "app/.env.example", "checkout-read-only"],
    ["claude", [], "app/.env", "checkout-read-only"],
  ])("%s with %j, and an ignored %s, has %s access", async (agent, flags, file, mode) => {
    const cwd = await changedRepository();
    write(cwd, { ".git/info/exclude": ".env*\n", [file]: "KEY=1\n" });
    const review = await reviewWithAgents(["--agent", agent, ...flags], [], cwd);
    expect((await review.noted()).notes.accessMode).toBe(mode);
    expect(review.calls()[0].cwd === review.cwd).toBe(mode === "checkout-read-only");
  });

  test("--no-checkout-access does so for codex, in chat too", async () => {
    const review = await reviewWithAgents(["--agent", "codex", "--no-checkout-access"]);
    expect((await review.noted()).notes.accessMode).toBe("snapshot-only");
    expect(await review.chat("Why?")).toMatchObject({ answer: "The answer." });
    for (const { argv, cwd, listing, stdin } of review.calls()) {
      expect([listing, existsSync(cwd)]).toEqual([[], false]);
      expect(argv).toEqual(
        expect.arrayContaining(["--skip-git-repo-check", "features.shell_tool=false"]),
      );
      expect(stdin + argv).not.toContain(review.cwd);
    }
  });
});

describe.each(["claude", "codex"])("%s", (name) => {
  test("has its usage counted by purpose, as its provider gives it", async () => {
    const review = await reviewWithAgents(
      ["--agent", name],
      [
        { when: "Silent?", usage: null },
        { when: "Partly?", usage: { input: 7, output: 3, cacheRead: "many", cacheWrite: -1 } },
      ],
    );
    await review.noted();
    const calls = review.calls().length;
    const agentNotes = {
      calls,
      inputTokens: 100 * calls,
      outputTokens: 20 * calls,
      cacheReadTokens: 30 * calls,
      cacheWriteTokens: 5 * calls,
      status: "complete",
    };
    await review.chat("Silent?");
    expect((await review.get("state")).usage.reviewChat).toMatchObject({
      calls: 1,
      status: "unavailable",
    });
    await review.chat("Partly?");
    const counts = { inputTokens: 7, outputTokens: 3, cacheReadTokens: 0, cacheWriteTokens: 0 };
    expect((await review.get("snapshot")).usage).toEqual({
      agentNotes,
      reviewChat: { calls: 2, ...counts, status: "partial" },
      combined: {
        ...agentNotes,
        calls: calls + 2,
        inputTokens: 100 * calls + 7,
        outputTokens: 20 * calls + 3,
        status: "partial",
      },
    });
  });

  test("says how a call failed, and leaves no file", async () => {
    const failures = [
      [{ error: "Not signed in" }, "failed with exit code 1: Not signed in"],
      [{ error: "Overloaded", exitCode: 0 }, "failed: Overloaded"],
      [
        { stdout: "", stderr: "\u001b[31merror: bad \u202eflag\n\nTry --help\n", exitCode: 2 },
        "failed with exit code 2: error: bad <U+202E>flag",
      ],
      [{ stdout: "<html>\nnull\n{" }, "gave no answer that could be read"],
      [{ answer: { answer: 5 } }, "gave an answer of the wrong form (answer: "],
      [{ stdout: "x".repeat(1024), repeat: 20_000 }, "wrote over 16 MiB"],
    ] as const;
    const review = await reviewWithAgents(["--agent", name]);
    await review.noted();
    for (const [step, reason] of failures) {
      review.script([step]);
      expect((await review.chat("Why?")).error).toContain(`${name} ${reason}`);
    }
    expect(agentFiles(review.env.TMPDIR)).toEqual([]);
  });
});

describe("processes", () => {
  test("a timeout ends the agent and its child, and the diff stays", async () => {
    const args = ["--agent", "claude", "--agent-timeout", "3"];
    const review = await reviewWithAgents(args, [{ hold: true, child: true }]);
    const state = await eventually(async () => {
      const state = await review.get("state");
      expect(state.notes.errors.join()).toContain("claude timed out after 3 s");
      return state;
    });
    expect(state.files).toHaveLength(2);
    expect(review.calls()[0].pids.map(isRunning)).toEqual([false, false]);
  });

  test("a child that holds the output open neither delays an answer nor outlives it", async () => {
    const steps = [{ purpose: "chat", child: true, asText: true }] as const;
    const review = await reviewWithAgents(["--agent", "claude"], [...steps]);
    expect(await review.chat("Why?")).toMatchObject({ answer: "The answer." });
    expect(review.calls("chat")[0].pids.map(isRunning)).toEqual([false, false]);
  });

  test("Ctrl-C leaves no process, temporary file or support record", async () => {
    const args = ["--agent", "codex", "--support-record", "support.json"];
    const review = await reviewWithAgents(
      args,
      [{ hold: true, child: true }],
      undefined,
      spawnReview,
    );
    await review.ask("Why?");
    await eventually(() => expect(review.calls()).toHaveLength(2));
    const pids = review.calls().flatMap((call) => call.pids);
    expect(pids.filter(isRunning)).toHaveLength(4);
    expect(agentFiles(review.env.TMPDIR)).toHaveLength(2);
    expect(await review.stop()).toMatchObject({ signal: "SIGINT", stderr: "" });
    expect(pids.filter(isRunning)).toEqual([]);
    expect(readdirSync(review.env.TMPDIR)).toEqual([]);
    expect(existsSync(join(review.cwd, "support.json"))).toBe(false);
  });
});

test("a support record is written for a failure alone, and holds nothing of the change", async () => {
  const review = await reviewWithAgents(["--agent", "claude", "--support-record", "out/run.json"]);
  const path = join(review.cwd, "out/run.json");
  await review.noted();
  expect(existsSync(path)).toBe(false);
  review.script([{ stdout: "secret", stderr: "privé", exitCode: 3 }]);
  await review.chat("Why?");
  expect(JSON.parse(readFileSync(path, "utf8"))).toEqual({
    schemaVersion: 1,
    runId: expect.stringMatching(/^[\da-f-]{36}$/),
    versions: {
      plandiff: expect.stringMatching(/^\d+\./),
      node: process.versions.node,
      claude: "2.1.0",
    },
    timings: {
      startedAt: expect.stringMatching(/^[\d:.T-]+Z$/),
      durationMs: expect.any(Number),
      timeoutMs: 300_000,
    },
    bytes: { stdin: Buffer.byteLength(review.calls("chat")[0].stdin), stdout: 6, stderr: 6 },
    exit: { state: "failed", code: 3, signal: null },
  });

  write(review.cwd, { "later.ts": "later\n" });
  await eventually(async () => {
    const paths = (await review.get("state")).files.map((file) => file.path);
    expect(paths).toEqual(["later.ts", "limits.ts", "src/queue.ts"]);
  });
});

test.each([
  [["--fast"], "--fast needs --agent"],
  [["--no-checkout-access"], "--no-checkout-access needs --agent"],
  [["--support-record", "a.json"], "--support-record needs --agent"],
  [["--agent", "other"], "Allowed choices are claude, codex"],
  [["--agent", "claude", "--agent-timeout", "0"], "Give a number of seconds above 0"],
  [["--agent", "claude", "--support-record", "kept.txt"], "it is not an earlier record"],
  [["--agent", "codex"], "needs the codex command, which is not on the PATH"],
])("%j is wrong usage", async (args, message) => {
  const { env, calls } = await standIns([], ["claude"]);
  const cwd = await tempFolder({ "kept.txt": "Mine.\n" });
  const { code, stderr } = await runInProcess(["review", "--no-open", ...args], { cwd, env });
  expect(stderr).toContain(message);
  expect([code, calls()]).toEqual([2, []]);
});
