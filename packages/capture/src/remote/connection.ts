import { quote } from "@plandiff/core";
import { GitError, type GitOptions, gitProgram, RepoError, runGit } from "@plandiff/repo";
import { redact } from "./address.ts";
import { addRefs } from "./cache.ts";
import type { Remote, Setting } from "./remotes.ts";
import { runUnattended } from "./run-unattended.ts";
import { alias, transportVariables } from "./transport.ts";

/** A connection from the cache to a remote, using the settings of the user's repository. */
export interface Connection {
  remote: Remote;
  cache: GitOptions;
  /** Looks up the commits of those refs that exist, and the branch that `HEAD` points to. */
  list(refs: string[]): Promise<{ tips: Map<string, string>; defaultBranch?: string }>;
  /** Fetches commits and their history into the cache, unless they are already there. */
  fetch(commits: string[]): Promise<void>;
}

/**
 * This is long, because a first fetch gets the whole history and keeps nothing if it is cut short.
 */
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

/** Prepares a connection. `repository` must be at its root, and `settings` are its settings. */
export async function connect(
  repository: GitOptions,
  settings: readonly Setting[],
  remote: Remote,
  cache: GitOptions,
): Promise<Connection> {
  const env = await transportVariables(settings, remote, cache);

  const run = async (args: string[], timeoutMs?: number): Promise<string> => {
    // Relative paths, in the URL or in a setting, start at the repository's root.
    const options = { ...repository, env, timeoutMs };
    const { exitCode, stdout, stderr } = await runUnattended(gitProgram, args, options);
    if (exitCode === 0) return stdout;
    throw fetchError(remote, redact(redact(stderr, remote.fetchUrl), remote.url));
  };

  return {
    remote,
    cache,
    async list(refs) {
      const output = await run(["ls-remote", "--symref", alias, ...refs]);
      const lines = [...output.matchAll(/^([\da-f]+)\t(.+)$/gm)];
      return {
        tips: new Map(lines.map(([, id = "", ref = ""]) => [ref, id])),
        defaultBranch: /^ref: refs\/heads\/(.+)\tHEAD$/m.exec(output)?.[1],
      };
    },
    async fetch(commits) {
      const ids = [...new Set(commits)];
      // Fetching by id leaves no ref for two runs to race on, and a push cannot change what
      // arrives.
      await run(["fetch", ...fetchOptions, alias, ...ids], fetchTimeoutMs);
      // Check that the history is complete, because git only warns if the remote is shallow.
      await runGit(cache, ["rev-list", "--quiet", ...ids, "--not", "--all"]).catch((error) => {
        if (!(error instanceof GitError)) throw error;
        const cause = `${quote(remote.name)} sent only part of the history`;
        const hint = `Use a remote that is not a shallow clone, or delete ${cache.folder}.`;
        throw new RepoError(`${cause}. ${hint}`, "fetch-failed");
      });
      await addRefs(cache, ids);
    },
  };
}

const authFailure =
  /Authentication failed|could not read (?:User|Pass)|Permission denied \(|Host key/;

function fetchError({ name }: Remote, reason: string): RepoError {
  // Git ends with the same general advice whatever the cause.
  const brief = reason.replace(/; Could not read from remote repository.*/, "").replace(/\.$/, "");
  const cause = `cannot fetch from ${quote(name)}: ${brief || "git failed"}`;
  if (/not our ref|unadvertised object/.test(reason)) {
    return new RepoError(`${cause}. It no longer has that commit: try again.`, "remote-moved");
  }
  if (authFailure.test(reason)) {
    const hint = "Set up a credential helper or an ssh agent, so that `git fetch` asks nothing.";
    return new RepoError(`${cause}. ${hint}`, "remote-auth");
  }
  return new RepoError(`${cause}. Check that \`git fetch\` works for it.`, "fetch-failed");
}
