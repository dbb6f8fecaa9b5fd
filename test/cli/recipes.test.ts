import { spawnSync } from "node:child_process";
import { copyFileSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { devNull } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { fixturesFolder } from "../fixtures.ts";
import { cliPath, tempFolder } from "./run-cli.ts";
import { bad, good } from "./sample-plans.ts";

/** A repository whose one dependency is a local package that runs the built command. */
async function project() {
  const cwd = await tempFolder({
    ".gitignore": "node_modules\n",
    "package.json": JSON.stringify({ devDependencies: { plandiff: "file:tool" } }),
    "tool/package.json": JSON.stringify({ name: "plandiff", version: "0.0.0", bin: "cli.mjs" }),
    "tool/cli.mjs": `#!/usr/bin/env node\nimport "${pathToFileURL(cliPath)}";\n`,
    "plans/.keep": "",
    "a.ts": "a\n",
  });
  const env = {
    PATH: process.env.PATH,
    HOME: await tempFolder(),
    GIT_CONFIG_GLOBAL: devNull,
    GIT_CONFIG_NOSYSTEM: "1",
    npm_config_offline: "true",
    npm_config_audit: "false",
    npm_config_update_notifier: "false",
  };
  const shell = (script: string) => {
    const args = ["-eo", "pipefail", "-c", script];
    const { status, stdout, stderr } = spawnSync("bash", args, { cwd, env, encoding: "utf8" });
    return { status, output: stdout + stderr };
  };
  const must = (script: string) => {
    const { status, output } = shell(script);
    expect(status, output).toBe(0);
  };
  const write = (name: string, text: string) => writeFileSync(join(cwd, name), text);
  must("npm install; git init -q; git config user.name Dev; git config user.email dev@example.com");
  must("git add -A; git commit -m Start");
  return { cwd, shell, must, write };
}

describe("the pre-commit hook", () => {
  async function hooked() {
    const repository = await project();
    copyFileSync(
      join(fixturesFolder, "recipes/pre-commit"),
      join(repository.cwd, ".git/hooks/pre-commit"),
    );
    return repository;
  }

  test("checks what is staged, not what is on disk", async () => {
    const { shell, must, write } = await hooked();
    write("plans/a.mdx", bad);
    must("git add -A");
    write("plans/a.mdx", good);
    expect(shell("git commit -m Plan")).toEqual({
      status: 1,
      output: expect.stringContaining("plans/a.mdx:6:1 error hunk-count"),
    });

    must("git add -A");
    write("plans/a.mdx", bad);
    must("git commit -m Plan");
    expect(shell("cd plans; git commit -am Worse").status).toBe(1);
  });

  test("takes any file name", async () => {
    const { shell, write } = await hooked();
    const names = ["-a.mdx", "a b.mdx", "é.mdx", "[a]*.mdx", "a\nb.mdx", `"it's $a".mdx`, "A.MDX"];
    for (const name of names) write(name, bad);
    expect(shell("git add -A; git commit -m Plans")).toEqual({
      status: 1,
      output: expect.stringContaining("7 errors in 7 files."),
    });
  });

  test("passes a commit that has no plan to check", async () => {
    const { must, write } = await hooked();
    write("old.mdx", bad);
    must("git add -A; git commit --no-verify -m Old");
    must("echo b > a.ts; git commit -am Code");
    must("ln -s old.mdx link.mdx; git add -A; git commit -m Link");
    must("git rm old.mdx; git commit -m Remove");
  });
});

test("the workflow's commands pass a change that its plan shows, and fail any other", async () => {
  const { steps } = parse(readFileSync(join(fixturesFolder, "recipes/plans.yml"), "utf8")).jobs
    .plans;
  const [install, check, verify] = steps.flatMap(({ run }) => run ?? []);
  const { cwd, shell, must, write } = await project();
  const failure = (annotation: string) => ({
    status: expect.toSatisfy((status) => status > 0),
    output: expect.stringContaining(annotation),
  });
  rmSync(join(cwd, "node_modules"), { recursive: true });
  must(install);

  write("plans/a b.mdx", bad);
  expect(shell(check)).toEqual(failure("::error file=plans/a b.mdx,line=6,"));

  write("plans/a b.mdx", good);
  must(`git add -A; git commit -m Plan; ${check}`);
  expect(shell(verify)).toEqual(failure("title=plandiff unexpected-state"));

  must("echo b > a.ts; git commit -a --amend --no-edit");
  expect(shell(verify)).toEqual({ status: 0, output: expect.stringContaining("1 applied") });

  must("echo c > extra.ts; git add -A; git commit --amend --no-edit");
  expect(shell(verify)).toEqual(failure("::error file=extra.ts,line=1,"));

  must(`echo d > extra.ts; git commit -am "No plan"; ${verify}`);
}, 60_000);
