import { quote } from "@plandiff/core";
import { CaptureError } from "../capture-error.ts";
import { GitError, type GitPlace, runGit } from "../git/run-git.ts";
import { gitTimeoutMs } from "../limits.ts";
import { redact } from "./address.ts";
import { remember } from "./cache.ts";
import type { Remote, Setting } from "./remotes.ts";
import { runUnattended } from "./run-unattended.ts";
import { alias, transportVariables } from "./transport.ts";

/** A remote, reached as the user's repository would reach it, but from the cache. */
export interface Connection {
  remote: Remote;
  cache: GitPlace;
  /** The commit of each of these refs that exists, and the branch that `HEAD` names. */
  list(refs: string[]): Promise<{ tips: Map<string, string>; defaultBranch?: string }>;
  /** Brings commits and their history into the cache. Those that it has cost no traffic. */
  fetch(commits: string[]): Promise<void>;
}

/** A first fetch brings the whole history, and one that is cut short keeps nothing. */
const fetchTimeoutMs = 15 * 60_000;

const fetchOptions = [
  "--quiet",
  "--no-tags",
  "--no-prune",
  "--no-write-fetch-head",
  "--no-auto-gc",
  "--no-write-commit-graph",
  "--no-recurse-submodules",
];

/** Prepares to talk to a remote. `settings` are those of `repository`, which is at its root. */
export async function connect(
  repository: GitPlace,
  settings: readonly Setting[],
  remote: Remote,
  cache: GitPlace,
): Promise<Connection> {
  const env = await transportVariables(settings, remote, cache);

  const run = async (args: string[], timeoutMs: number): Promise<string> => {
    // Relative paths, in the URL or in a setting, start at the repository's root.
    const options = { cwd: repository.folder, env, signal: repository.signal, timeoutMs };
    const { exitCode, stdout, stderr } = await runUnattended("git", args, options);
    if (exitCode === 0) return stdout;
    throw explain(remote, redact(redact(stderr, remote.fetchUrl), remote.url));
  };

  return {
    remote,
    cache,
    async list(refs) {
      const output = await run(["ls-remote", "--symref", alias, ...refs], gitTimeoutMs);
      const lines = [...output.matchAll(/^([\da-f]+)\t(.+)$/gm)];
      return {
        tips: new Map(lines.map(([, id = "", ref = ""]) => [ref, id])),
        defaultBranch: /^ref: refs\/heads\/(.+)\tHEAD$/m.exec(output)?.[1],
      };
    },
    async fetch(commits) {
      const ids = [...new Set(commits)];
      // By id, so that there is no ref to race on, and a push meanwhile cannot change what arrives.
      await run(["fetch", ...fetchOptions, alias, ...ids], fetchTimeoutMs);
      // Git only warns when the remote is shallow.
      await runGit(cache, ["rev-list", "--quiet", ...ids, "--not", "--all"]).catch((error) => {
        if (!(error instanceof GitError)) throw error;
        const cause = `${quote(remote.name)} sent only part of the history`;
        const hint = `Use a remote that is not a shallow clone, or delete ${cache.folder}.`;
        throw new CaptureError(`${cause}. ${hint}`, "fetch-failed");
      });
      await remember(cache, ids);
    },
  };
}

const refusal = /Authentication failed|could not read (?:User|Pass)|Permission denied \(|Host key/;

function explain({ name }: Remote, reason: string): CaptureError {
  // Git ends with the same general advice whatever the cause.
  const brief = reason.replace(/; Could not read from remote repository.*/, "").replace(/\.$/, "");
  const cause = `cannot fetch from ${quote(name)}: ${brief || "git failed"}`;
  if (/not our ref|unadvertised object/.test(reason)) {
    return new CaptureError(`${cause}. It no longer has that commit: try again.`, "remote-moved");
  }
  if (refusal.test(reason)) {
    const hint = "Set up a credential helper or an ssh agent, so that `git fetch` asks nothing.";
    return new CaptureError(`${cause}. ${hint}`, "remote-auth");
  }
  return new CaptureError(`${cause}. Check that \`git fetch\` works for it.`, "fetch-failed");
}
