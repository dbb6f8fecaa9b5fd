import { spawn } from "node:child_process";
import { once } from "node:events";
import {
  chmodSync,
  existsSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  truncateSync,
} from "node:fs";
import { join } from "node:path";
import { runGit } from "@plandiff/repo";
import { expect, test, vi } from "vitest";
import { capture, pathWithGit, sha256 } from "./capture-git-setup.ts";
import { cliPath, tempFolder } from "./run-cli.ts";
import { runInProcess } from "./run-in-process.ts";
import { commit, git, tempRepository, write } from "./verify-setup.ts";

async function failure(cwd, args = [], env = {}) {
  const out = await tempFolder();
  const { code, stderr } = await runInProcess(["capture", "--out", out, ...args], { cwd, env });
  expect([code, existsSync(join(out, "patch.diff"))], stderr).toEqual([1, false]);
  return JSON.parse(readFileSync(join(out, "diagnostics.json"), "utf8")).diagnostics.at(-1);
}

test("no diff setting, diff attribute or variable changes a capture", async () => {
  const code = `def f():\n${"  x\n\n".repeat(6)}  old\nend\n`;
  const cwd = await tempRepository({ "a.py": code, "é.txt": "e\n", "sub/z": "moved\n" });
  write(cwd, { "a.py": code.replace("old", "new") });
  commit(cwd);
  write(cwd, { "é.txt": "E\r\n" });
  renameSync(join(cwd, "sub/z"), join(cwd, "sub/y"));
  const targets = [[], ["--base", "base"], ["--base", "base", "--head", "HEAD"]];
  const hashes = async (env = {}) => {
    const found = [];
    for (const args of targets) {
      found.push((await capture(join(cwd, "sub"), args, env)).snapshot.contentHash);
    }
    return found;
  };
  const plain = await hashes();

  const home = await tempFolder({ order: "sub/*\n", "git/attributes": "* -diff\n" });
  const settings = `[color]\nui = always\n[core]\nquotePath = true\nabbrev = 5\ncompression = 9
    bigFileThreshold = 1\nsplitIndex = true\nuntrackedCache = true\nfsmonitor = false
    [diff]\nnoprefix = true\nmnemonicPrefix = true\nexternal = false\ncontext = 1\nrenames = false
    renameLimit = 1\nrelative = true\nsuppressBlankEmpty = true\nalgorithm = patience
    orderFile = ${home}/order\n[diff "odd"]\ncommand = false\ntextconv = rev\nxfuncname = x
    [diff "default"]\nbinary = true\n`;
  write(home, { config: settings });
  write(cwd, {
    ".git/config": `${readFileSync(join(cwd, ".git/config"))}${settings}`,
    ".git/info/attributes": "*.py diff=odd\n",
  });
  const env = {
    GIT_CONFIG_GLOBAL: join(home, "config"),
    XDG_CONFIG_HOME: home,
    GIT_CONFIG_COUNT: "1",
    GIT_CONFIG_KEY_0: "diff.suppressBlankEmpty",
    GIT_CONFIG_VALUE_0: "true",
    GIT_DIFF_OPTS: "-u0",
    GIT_EXTERNAL_DIFF: "false",
    GIT_INDEX_FILE: join(home, "index"),
  };
  expect(await hashes(env)).toEqual(plain);
});

test("line endings are those of a commit, in the patch and in the hashes", async () => {
  const cwd = await tempRepository({ ".gitattributes": "* text eol=crlf\n", a: "1\r\n2\r\n" });
  write(cwd, { a: "1\r\n3\r\n" });
  const { patch, changed } = await capture(cwd);
  expect(`${patch}`).toContain("\n 1\n-2\n+3\n");
  expect(changed[0].newSha256).toBe(sha256("1\n3\n"));
});

test("the number of git calls does not grow with the files", async () => {
  const calls = async (count) => {
    const files = (name, text) =>
      Object.fromEntries(
        Array.from({ length: count }, (_, at) => [`${name}/${at}`, `${text}${at}\n`]),
      );
    const cwd = await tempRepository({ ...files("edit", "old"), ...files("gone", "gone") });
    write(cwd, { ...files("edit", "new"), ...files("add", "add") });
    rmSync(join(cwd, "gone"), { recursive: true });
    const log = join(await tempFolder(), "log");
    const PATH = await pathWithGit(`echo >> '${log}'`);
    expect((await capture(cwd, ["--files"], { PATH })).files).toHaveLength(count * 3);
    return readFileSync(log).length;
  };
  expect(await calls(40)).toBe(await calls(1));
});

test("each failure has its code", async () => {
  const cwd = await tempRepository({ a: "a\n" });
  const empty = await tempFolder();
  expect((await failure(empty)).code).toBe("not-a-repository");
  expect((await failure(cwd, [], { PATH: empty })).code).toBe("no-git");
  expect((await failure(cwd, ["--base", "base", "--head", "nope"])).code).toBe("unknown-ref");
  expect((await failure(cwd, ["--base=--output=x"])).code).toBe("unknown-ref");
  write(cwd, { huge: "" });
  truncateSync(join(cwd, "huge"), 2 ** 28 + 1);
  expect(await failure(cwd)).toMatchObject({ code: "too-large", path: "huge" });
  rmSync(join(cwd, "huge"));
  const id = git(cwd, ["rev-parse", "HEAD"]).trim();
  rmSync(join(cwd, ".git/objects", id.slice(0, 2), id.slice(2)));
  expect((await failure(cwd)).code).toBe("git");
});

test("git is stopped at its limits", async () => {
  const folder = await tempFolder();
  const PATH = await pathWithGit("exec sleep 60");
  await expect(runGit({ folder, env: { PATH }, timeoutMs: 20 }, ["version"])).rejects.toMatchObject(
    {
      code: "timeout",
    },
  );
  await expect(runGit({ folder, maxBytes: 5 }, ["version"])).rejects.toMatchObject({
    code: "too-large",
    message: "the output of git version is larger than 5 bytes",
  });
});

// Root reads anything, so there git runs without the capabilities that let it.
const unprivileged = `[ "$(id -u)" = 0 ] && exec setpriv --bounding-set=-all --inh-caps=-all git "$@"`;

test.each([
  ["a tracked file", "kept/a", 0o000, "kept/a"],
  ["an untracked file", "new/b", 0o000, "new/b"],
  ["a tracked folder", "kept", 0o000, "kept/a"],
  ["an untracked folder", "new", 0o000, "new"],
  ["a folder that can only be listed", "new", 0o444, "new/.gitignore"],
  ["a folder that cannot be listed", "kept", 0o111, "kept"],
  ["a list of ignored files", "new/.gitignore", 0o000, "new/.gitignore"],
])("%s that git cannot read is a failure", async (_, name, mode, path) => {
  const cwd = await tempRepository({ "kept/a": "a\n" });
  write(cwd, { "kept/a": "changed\n", "new/b": "b\n", "new/.gitignore": ".gitignore\n" });
  chmodSync(join(cwd, name), mode);
  const error = await failure(cwd, [], { PATH: await pathWithGit(unprivileged) });
  chmodSync(join(cwd, name), 0o755);
  expect(error).toEqual({
    severity: "error",
    code: "unreadable",
    message: `cannot read ${path}: permission denied`,
    path,
  });
});

test("an interrupt kills git and leaves no temporary file", async () => {
  const cwd = await tempRepository({ a: "a\n" });
  const [TMPDIR, pidFile] = [await tempFolder(), join(await tempFolder(), "pid")];
  const PATH = await pathWithGit(
    `case "$*" in *diff-index*) echo $$ > '${pidFile}'; exec sleep 60; esac`,
  );
  const child = spawn(process.execPath, [cliPath, "capture"], { cwd, env: { PATH, TMPDIR } });
  await vi.waitFor(() => expect(readFileSync(pidFile, "utf8")).toMatch(/\n/), 20_000);
  expect(readdirSync(TMPDIR)).toHaveLength(1);
  child.kill("SIGINT");
  expect(await once(child, "close")).toEqual([null, "SIGINT"]);
  expect(readdirSync(TMPDIR)).toEqual([]);
  expect(() => process.kill(Number(readFileSync(pidFile, "utf8")), 0)).toThrow("ESRCH");
});
