import { chmodSync, existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { fingerprint, pathWithGit } from "./capture-git-setup.ts";
import { runCli, tempFolder } from "./run-cli.ts";
import { runInProcess } from "./run-in-process.ts";
import {
  after,
  before,
  commit,
  git,
  planFor,
  tempRepository,
  verify,
  write,
} from "./verify-setup.ts";

test.each([
  ["2.30.2", 1],
  ["1.99.0", 1],
  ["2.31.0.windows.1", 0],
  ["2.39.5 (Apple Git-154)", 0],
  ["3.0.0", 0],
])("with git %s, capture exits with %i", async (version, code) => {
  const cwd = await tempRepository({ a: "" });
  const PATH = await pathWithGit(
    `case "$*" in *version) echo 'git version ${version}'; exit; esac`,
  );
  const run = await runCli(["capture"], { cwd, env: { PATH } });
  expect([run.code, run.stderr.includes("needs git 2.31 or later")]).toEqual([code, code === 1]);
});

// With `.` on the PATH, other systems search as Windows always does.
test("a git in the checkout is never run", async () => {
  const cwd = await tempRepository({ "a.txt": before, git: "#!/bin/sh\n: > ran\n" });
  git(cwd, ["remote", "add", "origin", await tempRepository({ a: "" })]);
  write(cwd, { "p.mdx": planFor("a.txt") });
  chmodSync(join(cwd, "git"), 0o755);
  const env = { PATH: `.:${process.env.PATH}`, XDG_CACHE_HOME: await tempFolder() };
  expect((await verify(cwd, [], env)).states).toEqual(["pending"]);
  expect((await runInProcess(["capture"], { cwd, env })).code).toBe(0);
  expect((await runInProcess(["capture", "--branch", "gone"], { cwd, env })).stderr).toContain(
    "gone",
  );
  expect(existsSync(join(cwd, "ran"))).toBe(false);
});

test.each(["blob:none", "tree:0"])("a clone with --filter=%s gets advice", async (filter) => {
  const origin = await tempRepository({ "d/a.txt": before });
  write(origin, { "d/a.txt": after });
  commit(origin);
  git(origin, ["config", "uploadpack.allowFilter", "true"]);
  const cwd = await tempFolder();
  git(cwd, ["clone", `--filter=${filter}`, `file://${origin}`, "."]);
  const plan = join(await tempFolder({ "p.mdx": planFor("d/a.txt") }), "p.mdx");
  const commands = [
    ["capture", "--base", "base"],
    ["capture", "--base", "base", "--head", "HEAD"],
    ["verify", "--ref", "base", plan],
    ["verify", "--expect", "applied", "--since", "base", plan],
  ];
  const stored = fingerprint(join(cwd, ".git"));
  for (const args of commands) {
    const { code, stderr } = await runInProcess(args, { cwd });
    expect(code).not.toBe(0);
    expect(stderr).toMatch(/In a partial clone, .*`git fetch --refetch --no-filter`/);
  }
  expect(fingerprint(join(cwd, ".git"))).toEqual(stored);

  git(cwd, ["fetch", "--refetch", "--no-filter"]);
  for (const args of commands) expect(await runInProcess(args, { cwd })).toMatchObject({ code: 0 });
});
