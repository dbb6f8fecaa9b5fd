import { spawnSync } from "node:child_process";
import { mkdirSync, renameSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { expect, test } from "vitest";
import { installProject } from "./project.ts";

const pwsh = process.env.PLANDIFF_PWSH || "pwsh";
const plan = "```diff file=größe.txt\n-nie da 🎉\n+neu\n```\n";

test("Codex's hook runs in PowerShell, from node_modules, a new worktree and the PATH", async () => {
  const project = await installProject("powershell");
  await project.succeed(pwsh, "-Version").catch((cause) => {
    const advice = "Put pwsh on the PATH or in PLANDIFF_PWSH, or run .ci/run.";
    throw new Error(`PowerShell did not start. ${advice}`, { cause });
  });
  const { root } = project;
  const [home, worktree, onPath] = ["home", "wörk [tree]", "bin"].map((name) => `${root}-${name}`);
  for (const folder of [home, onPath]) mkdirSync(folder);
  const git = (...args: string[]) =>
    project.succeed("git", "-c", "user.name=A", "-c", "user.email=a@example.com", ...args);
  await git("init", "-q");
  await project.succeed("env", `HOME=${home}`, "plandiff", "init", "--agent", "codex");
  await project.write("größe.txt", "eins\n");
  await project.write("plans/plän.md", plan);
  await git("add", "größe.txt", "plans");
  await git("commit", "-qm", "Start");
  await git("worktree", "add", "--detach", worktree);
  // Only on Windows does npm write a launcher of this name.
  const [program, launcher] = ["", ".cmd"].map((end) =>
    join(root, `node_modules/.bin/plandiff${end}`),
  );
  symlinkSync(program, launcher);

  const { hooks } = JSON.parse(await project.read(".codex/hooks.json"));
  const { commandWindows } = hooks.PostToolUse[0].hooks[0];
  expect(hooks.Stop[0].hooks[0].commandWindows).toBe(commandWindows);
  const env = {
    PATH: [onPath, process.env.PATH].join(delimiter),
    HOME: home,
    POWERSHELL_TELEMETRY_OPTOUT: "1",
    POWERSHELL_UPDATECHECK: "Off",
  };
  const run = (command: string, folder: string) => {
    const cwd = join(folder, "plans");
    const tool_input = { command: "*** Add File: plän.md" };
    const event = { hook_event_name: "PostToolUse", tool_name: "apply_patch", cwd, tool_input };
    const options = { cwd, env, input: JSON.stringify(event), encoding: "utf8" } as const;
    return spawnSync(pwsh, ["-NoProfile", "-Command", command], options);
  };
  const reasonIn = (folder: string) => {
    const { status, stdout, stderr } = run(commandWindows, folder);
    expect([status, stderr]).toEqual([0, ""]);
    return JSON.parse(stdout).reason;
  };
  expect(reasonIn(root)).toContain("nie da 🎉");
  expect(reasonIn(worktree)).toContain("nie da 🎉");
  renameSync(launcher, join(onPath, "plandiff.cmd"));
  expect(reasonIn(worktree)).toContain("nie da 🎉");

  // The command that the hook gives an agent runs there too.
  writeFileSync(
    join(worktree, "plans/plän.md"),
    "```diff file=größe.txt\n@@ ... @@\n-eins\n+1\n```\n",
  );
  expect(run(/Run `(.*?)`/.exec(reasonIn(worktree))[1], worktree).status).toBe(0);
  expect(run(commandWindows, worktree)).toMatchObject({ status: 0, stdout: "" });

  // Exit code 2 would block the agent.
  rmSync(join(onPath, "plandiff.cmd"));
  expect(run(commandWindows, root)).toMatchObject({ status: 1, stdout: "" });
  writeFileSync(launcher, "#!/bin/sh\nexit 2\n", { mode: 0o755 });
  expect(run(commandWindows, root)).toMatchObject({ status: 1, stdout: "" });
});
