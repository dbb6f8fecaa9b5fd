import { execFileSync } from "node:child_process";
import { devNull } from "node:os";

/** Runs git without the user's configuration. */
export function git(cwd, command, { env, input } = {}) {
  return execFileSync("git", command.trim().split(/\s+/), {
    cwd,
    input,
    env: { PATH: process.env.PATH, GIT_CONFIG_GLOBAL: devNull, GIT_CONFIG_NOSYSTEM: "1", ...env },
    maxBuffer: 2 ** 30,
  });
}

/** Makes a folder a repository with one commit of all that it holds. */
export function commitFolder(repo) {
  git(repo, "init --quiet");
  git(repo, "add --all");
  git(repo, "-c user.name=Dev -c user.email=dev@example.com -c gc.auto=0 commit -m Start");
}
