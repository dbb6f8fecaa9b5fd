import { devNull } from "node:os";
import { quote } from "@plandiff/diff";
import { CaptureError } from "../capture-error.ts";
import { GitError, type GitPlace, runGit } from "../git/run-git.ts";
import { gitTimeoutMs } from "../limits.ts";
import { redact } from "./address.ts";
import { remember } from "./cache.ts";
import { type Remote, readSettings, type Setting } from "./remotes.ts";
import { runUnattended } from "./run-unattended.ts";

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

/** The remote's name in the cache, where no refspec of the user's applies to it. */
const alias = "plandiff-source";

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
  const carried = transportSettings(settings, await readSettings(cache), remote);
  // In the environment, a secret is in no file and on no command line of ours.
  const env: Record<string, string> = { ...cache.env, GIT_CONFIG_COUNT: String(carried.length) };
  for (const [index, [key, value]] of carried.entries()) {
    env[`GIT_CONFIG_KEY_${index}`] = key;
    env[`GIT_CONFIG_VALUE_${index}`] = value;
  }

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

const transportKey =
  /^(?:(?:credential|http|ssh|protocol|url)\.|core\.(?:sshcommand|gitproxy|askpass)$)/;
const remoteKey = /^remote\.(.+)\.(proxy|proxyauthmethod|uploadpack|vcs|serveroption)$/;
const listKey = /\.(?:helper|extraheader|curloptresolve)$/;

/** What git must be told in the cache, where it reads only the settings in `shared` by itself. */
function transportSettings(
  settings: readonly Setting[],
  shared: readonly Setting[],
  remote: Remote,
): Setting[] {
  // Those of the environment are replaced by ours, so git no longer reads them by itself.
  const known = shared.slice(0, shared.length - Number(process.env.GIT_CONFIG_COUNT || 0));
  const carried: Setting[] = [
    [`remote.${alias}.url`, remote.url],
    ["core.hooksPath", devNull],
  ];
  for (const [key, value] of settings) {
    const [, name, option] = remoteKey.exec(key) ?? [];
    if (name === remote.name) carried.push([`remote.${alias}.${option}`, value]);
    if (!transportKey.test(key)) continue;
    // A list adds up, and a server refuses an `Authorization` header that is sent twice.
    const seen = listKey.test(key) ? known.findIndex(([k, v]) => k === key && v === value) : -1;
    if (seen < 0) carried.push([key, value]);
    else known.splice(seen, 1);
  }
  return carried;
}

function explain({ name }: Remote, reason: string): CaptureError {
  const cause = `cannot fetch from ${quote(name)}: ${reason.replace(/\.$/, "") || "git failed"}`;
  if (/not our ref|unadvertised object/.test(reason)) {
    return new CaptureError(`${cause}. It no longer has that commit: try again.`, "remote-moved");
  }
  if (
    /Authentication failed|could not read (?:User|Pass)|Permission denied \(|Host key/.test(reason)
  ) {
    const hint = "No prompt is shown here: set up a credential helper or an ssh agent";
    return new CaptureError(
      `${cause}. ${hint}, so that \`git fetch\` asks nothing.`,
      "remote-auth",
    );
  }
  return new CaptureError(`${cause}. Check that \`git fetch\` works for it.`, "fetch-failed");
}
