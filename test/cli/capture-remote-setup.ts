import { createHash } from "node:crypto";
import {
  existsSync,
  readdirSync,
  readFileSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { delimiter, join } from "node:path";
import { tempFolder } from "./run-cli.ts";
import { runInProcess } from "./run-in-process.ts";
import { commit, git, write } from "./verify-setup.ts";

/**
 * A bare remote whose `trunk` moved on after `topic` forked, an author's repository that pushes to
 * it, and a user's clone that has seen neither. Runs have their own home, and only git on the PATH.
 */
export async function tempRemote(format = "sha1") {
  const top = await tempFolder({ "author/a.txt": "one\n", "bin/.keep": "", "home/.gitconfig": "" });
  const [author, bare, user, bin, home] = ["author", "remote.git", "user", "bin", "home"].map(
    (name) => join(top, name),
  );
  const folders = (process.env.PATH ?? "").split(delimiter);
  symlinkSync(folders.map((folder) => join(folder, "git")).find(existsSync), join(bin, "git"));

  /** Commits files and force-pushes them to a ref, and gives the commit. */
  const push = (ref: string, files: Record<string, string> = {}) => {
    write(author, files);
    commit(author);
    git(author, ["push", "--force", bare, `HEAD:refs/${ref}`]);
    return git(author, ["rev-parse", "HEAD"]).trim();
  };
  git(top, ["init", "--bare", "-b", "trunk", `--object-format=${format}`, bare]);
  git(author, ["init", `--object-format=${format}`]);
  const fork = push("heads/trunk");
  git(top, ["clone", bare, user]);
  const trunk = push("heads/trunk", { "trunk.txt": "later\n" });
  git(author, ["checkout", "--detach", fork]);
  push("heads/topic", { "a.txt": "two\n" });
  const topic = push("heads/topic", { "b.txt": "new\n" });

  /** Runs `capture`, with the snapshot parsed and its paths picked out. */
  const capture = async (args: string[], env: NodeJS.ProcessEnv = {}) => {
    const result = await runInProcess(["capture", ...args], {
      cwd: user,
      env: {
        PATH: bin,
        HOME: home,
        XDG_CACHE_HOME: join(home, "cache"),
        GIT_CONFIG_GLOBAL: join(home, ".gitconfig"),
        GIT_CONFIG_NOSYSTEM: "1",
        GIT_ALLOW_PROTOCOL: "file",
        GIT_ASKPASS: undefined,
        GIT_SSH_COMMAND: undefined,
        no_proxy: "*",
        ...env,
      },
    });
    const snapshot = result.stdout.startsWith("{") ? JSON.parse(result.stdout) : undefined;
    return { ...result, snapshot, paths: snapshot?.files.map(({ path }) => path) };
  };

  /** Runs a capture that must fail, and gives its diagnostic as `code: message`. */
  const failure = async (args: string[], env?: NodeJS.ProcessEnv) => {
    const out = join(await tempFolder(), "bundle");
    const { code, stderr } = await capture([...args, "--out", out], env);
    if (code !== 1) throw new Error(`The exit code is ${code}: ${stderr}`);
    const { diagnostics } = JSON.parse(readFileSync(join(out, "diagnostics.json"), "utf8"));
    return diagnostics.map(({ code, message }) => `${code}: ${message}`).join("\n");
  };

  /** Puts a shell script on the runs' PATH. */
  const standIn = (name: string, script: string) =>
    writeFileSync(join(bin, name), `#!/bin/sh\n${script}\n`, { mode: 0o755 });

  /** Gives `origin` a host's URL, which git rewrites to the local remote. */
  const hostAt = (url: string) => {
    git(user, ["remote", "set-url", "origin", url]);
    git(user, ["config", `url.${bare}.insteadOf`, url]);
  };

  return {
    top,
    author,
    bare,
    user,
    home,
    fork,
    trunk,
    topic,
    push,
    capture,
    failure,
    standIn,
    hostAt,
  };
}

/** The paths of the files below a folder. */
export function filesBelow(folder: string) {
  return readdirSync(folder, { recursive: true, encoding: "utf8" })
    .map((name) => join(folder, name))
    .filter((path) => statSync(path).isFile());
}

/** Each file below a folder, with its time and a hash of its content. */
export function fingerprint(folder: string) {
  const hash = (path: string) => createHash("sha1").update(readFileSync(path)).digest("hex");
  return filesBelow(folder).map((path) => `${path} ${statSync(path).mtimeMs} ${hash(path)}`);
}
