import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, test } from "vitest";
import { exitedWith, markdownPlan, presentedBy, session } from "./hook-setup.ts";
import { cliPath, runCli } from "./run-cli.ts";
import { after, commit, git, planFor, write } from "./verify-setup.ts";

const files = {
  claude: [".claude/settings.json", ".claude/skills/plandiff/SKILL.md"],
  codex: [".codex/hooks.json", ".agents/skills/plandiff/SKILL.md"],
};

function install(path: string, script = `exec node "${cliPath}" "$@"`) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, `#!/bin/sh\n${script}\n`, { mode: 0o755 });
}

async function project() {
  const it = await session();
  const program = join(it.cwd, "node_modules/.bin/plandiff");
  install(program);
  return { ...it, program, read: (name: string) => readFileSync(join(it.cwd, name), "utf8") };
}

test.each([
  ["claude", "PermissionRequest"],
  ["codex", "Stop"],
])("%s gets a skill and hooks that run from any folder, once", async (agent, event) => {
  const { cwd, env, run, read, program } = await project();
  const [settings, skill] = files[agent];
  const { code, stdout } = await run("init", "--agent", agent);
  expect(code).toBe(0);
  expect(stdout).toContain(`Added a ${event} hook to ${settings}.`);
  expect(stdout).toContain(`Wrote ${skill}.`);
  expect(read(skill)).toMatch(/^---\nname: plandiff\ndescription: .{1,1024}\n---\n\n# Writing/);
  const first = [read(settings), read(skill)];
  expect((await run("init", "--agent", agent)).stdout).toMatch(/^(?:.* already\.\n){2}$/);
  expect([read(settings), read(skill)]).toEqual(first);
  expect(readdirSync(env.HOME)).toEqual([]);

  const { hooks } = JSON.parse(read(settings));
  expect(Object.keys(hooks)).toEqual(["PostToolUse", event]);
  write(cwd, { "p.mdx": planFor("missing") });
  const fire = (name: string) =>
    spawnSync("/bin/sh", ["-c", hooks.PostToolUse[0].hooks[0].command], {
      cwd: join(cwd, "src"),
      env: { ...env, CLAUDE_PROJECT_DIR: agent === "claude" ? cwd : undefined },
      encoding: "utf8",
      input: JSON.stringify({
        hook_event_name: "PostToolUse",
        tool_name: "Write",
        tool_input: { file_path: join(cwd, name) },
      }),
    });
  expect(JSON.parse(fire("p.mdx").stdout).decision).toBe("block");
  expect(fire(skill)).toMatchObject({ status: 0, stdout: "" });
  // An older plandiff exits with 2, which would block the agent.
  install(program, "exit 2");
  expect(fire("p.mdx")).toMatchObject({ status: 1, stdout: "" });
  rmSync(program);
  expect(fire("p.mdx")).toMatchObject({ status: 1, stdout: "" });
});

test("the user's settings, hooks and skill stay as they are", async () => {
  const { cwd, run, read } = await project();
  const [settings, skill] = files.claude;
  const theirs = { matcher: "Write", hooks: [{ type: "command", command: "format" }] };
  const tuned = [{ hooks: [{ type: "command", command: "plandiff hook --no-open" }] }];
  const start = '\ufeff{\r\n\t"permissions": { "allow": ["Bash(ls)"] },\r\n\t"big": 1.0e3,\r\n';
  const hooks = JSON.stringify({ PostToolUse: [theirs], PermissionRequest: tuned }, null, "\t");
  const rest = `\t"hooks": ${hooks.replaceAll("\n", "\r\n\t")}\r\n}\r\n`;
  write(cwd, { [settings]: start + rest, [skill]: "Mine." });
  expect((await run("init", "--agent", "claude")).stdout).toContain(`Kept ${skill}`);
  expect(read(skill)).toBe("Mine.");
  expect(read(settings).slice(0, start.length)).toBe(start);
  expect(read(settings)).not.toMatch(/(?<!\r)\n|^ /m);
  expect(JSON.parse(read(settings).slice(1)).hooks).toEqual({
    PostToolUse: [theirs, expect.objectContaining({ matcher: "Write|Edit|ExitPlanMode" })],
    PermissionRequest: tuned,
  });
});

test.each(['{ "a": 1, }', "[]", '{ "hooks": null }', '{ "hooks": { "Stop": {} } }'])(
  "settings that cannot take a hook are refused: %s",
  async (text) => {
    const { cwd, run, read } = await project();
    const [settings, skill] = files.codex;
    write(cwd, { [settings]: text });
    expect(await run("init", "--agent", "codex")).toMatchObject({
      code: 2,
      stderr: expect.stringContaining(`cannot add hooks to ${settings}`),
    });
    expect([read(settings), existsSync(join(cwd, skill))]).toEqual([text, false]);
  },
);

test("outside node_modules, plandiff must be on the PATH", async () => {
  const { env, run, program } = await project();
  rmSync(program);
  expect(await run("init", "--agent", "codex")).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("Install it"),
  });
  install(join(env.PATH, "plandiff"));
  expect((await run("init", "--agent", "codex")).stdout).toContain("Added a Stop hook");
});

describe.each([
  ["node_modules", "."],
  ["the main checkout of a new worktree", "."],
  ["the main checkout of a new worktree", "it's web"],
  ["the PATH", "."],
])("with plandiff in %s, set up from %s", (place, folder) => {
  async function setUp(agent: string) {
    const it = await session();
    const { env } = it;
    const from = join(it.cwd, folder);
    install(join(place === "the PATH" ? env.PATH : join(from, "node_modules/.bin"), "plandiff"));
    expect((await runCli(["init", "--agent", agent], { cwd: from, env })).code).toBe(0);
    write(it.cwd, { ".gitignore": "node_modules\n" });
    commit(it.cwd);
    const root = place.includes("worktree") ? join(env.TMPDIR, "a $new: worktree") : it.cwd;
    if (root !== it.cwd) git(it.cwd, ["worktree", "add", "--detach", root]);
    const [settings, skill] = files[agent].map((name) => readFileSync(join(root, name), "utf8"));
    const shell = (command: string, cwd: string, event?: object, more = {}) =>
      spawnSync("/bin/sh", ["-c", command], {
        cwd,
        env: { ...env, ...more },
        encoding: "utf8",
        input: JSON.stringify({ session_id: "s1", cwd, ...event }),
      });
    const { command } = JSON.parse(settings).hooks.PostToolUse[0].hooks[0];
    return { ...it, root, skill, shell, command };
  }

  test.each(["claude", "codex"])("the hook and the skill for %s find it", async (agent) => {
    const { root, skill, shell, command } = await setUp(agent);
    write(root, { "p.mdx": planFor("missing") });
    const { stdout } = shell(command, join(root, "src"), {
      hook_event_name: "PostToolUse",
      tool_name: "Write",
      tool_input: { file_path: join(root, "p.mdx") },
    });
    expect(JSON.parse(stdout).decision).toBe("block");

    const named = [...skill.matchAll(/`([^`\n]*plandiff"?)`/g)].map(([, path]) => path);
    expect(named).toHaveLength(3);
    const found = named.findIndex(
      (path) => shell(`"${path.replaceAll('"', "")}" --version`, root).status === 0,
    );
    expect(found).toBe(place === "node_modules" ? 0 : place === "the PATH" ? 2 : 1);
  });

  test("the command that follows an approval runs, and fails on extra code", async () => {
    const { env, root, open, shell, command } = await setUp("claude");
    const plan = markdownPlan();
    await (await open({ ...presentedBy({ plan }), cwd: root })).decide("approved");
    const { stdout } = shell(command, env.HOME, exitedWith({ plan }), { CLAUDE_PROJECT_DIR: root });
    const [, proof] = /run `(.*?)`\./.exec(JSON.parse(stdout).hookSpecificOutput.additionalContext);
    write(root, { a: after });
    expect(shell(proof, env.HOME).status).toBe(0);
    write(root, { "src/b": "extra\n" });
    expect(shell(proof, root)).toMatchObject({
      status: 1,
      stdout: expect.stringContaining("src/b"),
    });
  });
});

test.each([
  "plandiff hook || exit 1",
  `"$(git rev-parse --show-toplevel)"/'my web/node_modules/.bin/plandiff' hook || exit 1`,
])("an outdated command is replaced, and its timeout stays: %s", async (command) => {
  const { cwd, run, read } = await project();
  const [settings] = files.codex;
  write(cwd, {
    [settings]: JSON.stringify({ hooks: { Stop: [{ hooks: [{ command, timeout: 9 }] }] } }),
  });
  expect((await run("init", "--agent", "codex")).stdout).toContain("Updated the Stop hook");
  const { Stop, PostToolUse } = JSON.parse(read(settings)).hooks;
  const { type, ...added } = PostToolUse[0].hooks[0];
  expect(Stop).toEqual([{ hooks: [{ ...added, timeout: 9 }] }]);
});

test("the skill's examples are sound", async () => {
  const { cwd, run, read } = await project();
  await run("init", "--agent", "claude");
  const [mdx, md] = [...read(files.claude[1]).matchAll(/^````mdx?\n(.*?)^````$/gms)];
  const code = "export class Queue {\n  retries = 1;\n  timeoutMs = 5000;\n}\n";
  write(cwd, { "p.mdx": mdx[1], "p.md": md[1], "src/queue.ts": code, "src/worker.ts": "" });
  expect((await run("verify", "--fix", "--strict", "--expect", "pending", "p.mdx")).code).toBe(0);
  expect((await run("verify", "--strict", "--expect", "pending", "p.md")).code).toBe(0);
});
