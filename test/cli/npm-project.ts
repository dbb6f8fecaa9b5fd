import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { devNull } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect } from "vitest";
import { cliPath, tempFolder } from "./run-cli.ts";

/** A repository whose one dependency is a local package that runs the built command. */
export async function project() {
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
  const shell = (script: string, folder = cwd, more = {}) => {
    const args = ["-eo", "pipefail", "-c", script];
    const { status, stdout, stderr } = spawnSync("bash", args, {
      cwd: folder,
      env: { ...env, ...more },
      encoding: "utf8",
    });
    return { status, output: stdout + stderr };
  };
  const must = (script: string, folder = cwd) => {
    const { status, output } = shell(script, folder);
    expect(status, output).toBe(0);
  };
  const write = (name: string, text: string) => writeFileSync(join(cwd, name), text);
  must(
    "npm install; git init -q -b main; git config user.name Dev; git config user.email dev@example.com",
  );
  must("git add -A; git commit -m Start");
  return { cwd, shell, must, write };
}
