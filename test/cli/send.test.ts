import { spawn } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { existsSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { devNull } from "node:os";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { isRunning } from "../agents/stand-ins.ts";
import { fingerprint, pathWithGit } from "./capture-git-setup.ts";
import { cliPath, runCli, tempFolder } from "./run-cli.ts";
import { runInProcess } from "./run-in-process.ts";
import { git, tempRepository, write } from "./verify-setup.ts";

const isolated = { GIT_CONFIG_GLOBAL: devNull, GIT_CONFIG_NOSYSTEM: "1" };
const commit = "git -c user.name=Dev -c user.email=dev@example.com commit -qm Change";
// A busy machine must not trip the time guard.
const base = ["send", "--to=stdout", "--json", "--diff-timeout=50"];
const repository = () => tempRepository({ "a.txt": "one\n", "b.txt": "two\n" });
const waitFor = (condition) => expect.poll(condition).toBe(true);

async function send(cwd, script, flags = [], env = {}) {
  const command = script === undefined ? [] : ["--", "sh", "-c", script];
  const result = await runInProcess([...base, ...flags, ...command], {
    cwd,
    env: { ...isolated, ...env },
  });
  return { ...result, json: result.stdout && JSON.parse(result.stdout) };
}

const hasEnded = (pidFile) => !isRunning(Number(readFileSync(pidFile, "utf8")));

/** Starts a `send` whose command waits, and gives the file that holds the command's process id. */
async function startWaiting(cwd, flags = [], env = {}) {
  const pidFile = join(await tempFolder(), "pid");
  const script = `echo $$ > ${pidFile}.new; mv ${pidFile}.new ${pidFile}; exec sleep 100`;
  const child = spawn(process.execPath, [cliPath, ...base, ...flags, "--", "sh", "-c", script], {
    cwd,
    env: { ...process.env, ...isolated, ...env },
  });
  await waitFor(() => existsSync(pidFile));
  const pid = Number(readFileSync(pidFile, "utf8"));
  onTestFinished(() => void (hasEnded(pidFile) || process.kill(pid)));
  return { child, pidFile };
}

describe("the change is collected", () => {
  test("after success, with untracked files, and `.git` stays as it is", async () => {
    const cwd = await repository();
    const before = fingerprint(join(cwd, ".git"));
    const { code, json } = await send(cwd, "echo busy >&2; echo Done.; echo 1 > a.txt; echo n > n");
    expect(code).toBe(0);
    expect(json).toEqual({
      schemaVersion: 1,
      text: "Done.\nbusy",
      diffs: expect.stringContaining("--- a/a.txt\n+++ b/a.txt\n@@ -1 +1 @@\n-one\n+1\n"),
      diffSummary: "2 files changed, 2 insertions(+), 1 deletion(-)",
      exitCode: 0,
      durationMs: expect.any(Number),
      messages: [
        "Done.\nbusy\n\n--- Changes ---\n```\ndiff --git a/a.txt b/a.txt\n@@ -1 +1 @@\n-one\n+1\n" +
          "diff --git a/n b/n\nnew file mode 100644\n@@ -0,0 +1 @@\n+n\n```",
      ],
    });
    expect(fingerprint(join(cwd, ".git"))).toEqual(before);
  });

  test.each([
    ["echo Failed.; exit 3", 3, "Failed."],
    ["exit 3", 3, "[No output, exit code 3]"],
    ["echo Hm.; kill -9 $$", 137, "Hm."],
  ])("after %s", async (script, exitCode, text) => {
    const { code, json } = await send(await repository(), `echo 1 > a.txt; ${script}`);
    expect(code).toBe(exitCode);
    expect(json).toMatchObject({ exitCode, text, diffs: expect.stringContaining("+1\n") });
  });

  test("after a timeout, which ends all that the command started", async () => {
    const [cwd, pidFile] = [await repository(), join(await tempFolder(), "pid")];
    const script = `trap '' TERM; echo 1 > a.txt; echo Going; sleep 100 & echo $! > ${pidFile}; wait`;
    const { code, json } = await send(cwd, script, ["--timeout=3"]);
    expect(code).toBe(124);
    expect(json.text).toBe("[Timed out after 3 s]\nGoing");
    expect(json.diffs).toContain("+1\n");
    expect(hasEnded(pidFile)).toBe(true);
  });

  test("without waiting for a program that is left in the background", async () => {
    const { json } = await send(await repository(), "sleep 100 & echo $!");
    expect(process.kill(Number(json.text))).toBe(true);
  });

  test.each([
    ["no-such-program", 127, "command not found"],
    ["./a.txt", 126, "permission denied"],
  ])("but not if %s cannot start", async (program, exitCode, cause) => {
    const cwd = await repository();
    write(cwd, { "b.txt": "dirty\n" });
    const { code, stdout, stderr } = await runInProcess([...base, "--", program], { cwd });
    expect(code).toBe(exitCode);
    expect(stderr).toContain(cause);
    expect(JSON.parse(stdout).messages).toEqual([`Cannot run "${program}": ${cause}`]);
  });

  test("from any target, with no command", async () => {
    const cwd = await tempFolder({ "old/a": "1\n", "new/a": "2\n" });
    const args = ["send", "--to=stdout", "--diff-timeout=50", "--baseline=old", "--final=new"];
    expect((await runInProcess(args, { cwd })).stdout).toBe(
      "--- Changes ---\n```\ndiff --git a/a b/a\n@@ -1 +1 @@\n-1\n+2\n```\n",
    );
  });
});

test("the command runs in --repo, with its arguments as they are and the input", async () => {
  const repo = await repository();
  const command = ["sh", "-c", 'cat > a.txt; echo "$0"', "$(id) --json"];
  const { stdout } = await runCli([...base, "--repo", repo, "--", ...command], {
    cwd: await tempFolder(),
    input: "typed\n",
  });
  expect(JSON.parse(stdout).text).toBe("$(id) --json");
  expect(JSON.parse(stdout).diffs).toContain("+typed\n");
});

test.each([[[]], [["--since-start"]]])(
  "with no repository or no change, only the text goes out: %j",
  async (flags) => {
    for (const cwd of [await tempFolder(), await repository()]) {
      const { code, stderr, json } = await send(cwd, "echo Done.", flags);
      expect([code, stderr, json.messages]).toEqual([0, "", ["Done."]]);
      expect(Object.keys(json).filter((key) => key.startsWith("diff"))).toEqual([]);
    }
  },
);

test("a capture that fails keeps the reply, and its cause out of the chat", async () => {
  const cwd = await repository();
  const { code, stderr, json } = await send(cwd, "echo Done.", ["--base=nope"]);
  expect([code, stderr]).toEqual([1, expect.stringContaining("nope")]);
  expect(json.messages).toEqual(["Done.\n\n--- Changes ---\nThe diff could not be collected."]);
  expect(await send(cwd, undefined, ["--base=nope"])).toMatchObject({ code: 1, stdout: "" });
});

test("secrets and excluded files are only named, in the JSON too", async () => {
  const script = "echo hunter2 | tee .env > b.txt; echo 1 > a.txt";
  const { stdout, json } = await send(await repository(), script, ["--exclude=b.*"]);
  expect(stdout).not.toContain("hunter2");
  expect(json.messages[0]).toMatch(/\.env added \(may hold.*\+1\nb\.txt changed \(excluded\)/s);
});

describe("--since-start", () => {
  const pathsOf = ({ diffs }) =>
    [...diffs.matchAll(/^diff --git a\/(\S+)/gm)].map(([, path]) => path);

  test("has the command's edits and commits, and none from before", async () => {
    const [cwd, TMPDIR] = [await repository(), await tempFolder()];
    write(cwd, { "a.txt": "mine\n", "b.txt": "mine\n", draft: "mine\n", gone: "mine\n" });
    const script = `echo more >> a.txt; rm gone; git add -A; ${commit}; echo late > late`;
    const { json } = await send(cwd, script, ["--since-start"], { TMPDIR });
    expect(pathsOf(json)).toEqual(["a.txt", "gone", "late"]);
    expect(json.diffs).toContain("@@ -1 +1,2 @@\n mine\n+more\n");
    expect(readdirSync(TMPDIR)).toEqual([]);
  });

  test("does not call a newly ignored file deleted, and has one that is added by force", async () => {
    const cwd = await repository();
    write(cwd, { "old.log": "mine\n" });
    const script =
      "echo '*.log' > .gitignore; echo x | tee new.log > other.log; git add -f new.log";
    const { json } = await send(cwd, script, ["--since-start"]);
    expect(pathsOf(json)).toEqual([".gitignore", "new.log"]);
  });

  test("works before the first commit, from a subfolder, and leaves `.git` as it is", async () => {
    const cwd = await tempFolder({ "sub/a": "1\n", b: "1\n" });
    git(cwd, ["init"]);
    const before = fingerprint(join(cwd, ".git"));
    const { json } = await send(join(cwd, "sub"), "echo 2 > ../b", ["--since-start"]);
    expect(pathsOf(json)).toEqual(["b"]);
    expect(fingerprint(join(cwd, ".git"))).toEqual(before);
  });

  test("works in the middle of a merge", async () => {
    const cwd = await repository();
    const conflict = `git checkout -qb side; echo 1 > a.txt; ${commit} -a; git checkout -q base;
      echo 2 > a.txt; ${commit} -a; git -c user.name=Dev -c user.email=dev@example.com merge side`;
    expect((await send(cwd, conflict)).json.text).toContain("CONFLICT");
    const { json } = await send(cwd, "echo 2 > a.txt", ["--since-start"]);
    expect(json.diffSummary).toBe("1 file changed, 4 deletions(-)");
  });
});

describe("the guards", () => {
  const line = "x".repeat(999);

  test.each([600, 18_000])("%i lines of 1 KB are too large, and have a summary", async (count) => {
    const cwd = await repository();
    git(cwd, ["mv", "b.txt", "c.txt"]);
    write(cwd, { big: `${line}\n`.repeat(count), "a.bin": Buffer.alloc(1) });
    const { code, json } = await send(cwd, "echo Done.");
    const summary = `3 files changed, ${count} insertions(+)`;
    expect([code, json.diffs, json.diffSummary]).toEqual([0, undefined, summary]);
    expect(json.messages).toEqual([
      `Done.\n\n--- Changes ---\nThe diff was too large to send: ${summary}.`,
    ]);
  });

  test("files that are only named do not count", async () => {
    const cwd = await repository();
    write(cwd, { big: `${line}\n`.repeat(600), "a.png": randomBytes(2 ** 20), "a.txt": "1\n" });
    const { json } = await send(cwd, undefined, ["--exclude=big"]);
    expect(json.messages[0]).toMatch(/Binary file a\.png added\n.*\+1\nbig added \(excluded\)/s);
  });

  test.each([[[]], [["--since-start"]]])("a git that hangs is too slow: %j", async (flags) => {
    const [cwd, TMPDIR] = [await repository(), await tempFolder()];
    const bin = await pathWithGit('case "$*" in *update-index*) exec sleep 100;; esac');
    const env = { PATH: `${bin}:${process.env.PATH}`, TMPDIR };
    const args = ["send", "--to=stdout", ...flags, "--", "echo", "Done."];
    expect(await runInProcess(args, { cwd, env })).toMatchObject({
      code: 0,
      stdout: "Done.\n\n--- Changes ---\nThe diff was too slow to collect.\n",
    });
    expect(readdirSync(TMPDIR)).toEqual([]);
  });
});

describe("a run in progress", () => {
  test("makes its repository busy, by any path, and a crash leaves no lock", async () => {
    const [cwd, link] = [
      await tempRepository({ "sub/a": "1\n" }),
      join(await tempFolder(), "link"),
    ];
    symlinkSync(join(cwd, "sub"), link);
    const { child } = await startWaiting(cwd);
    const second = await send(cwd, "touch ran", ["--repo", link]);
    expect(second).toMatchObject({ code: 1, stdout: "", stderr: expect.stringContaining("busy") });
    expect(readdirSync(link)).toEqual(["a"]);
    expect((await send(await repository(), "true")).code).toBe(0);

    child.kill("SIGKILL");
    await once(child, "exit");
    expect((await send(cwd, "echo Free.")).json.messages).toEqual(["Free."]);
  });

  test("ends its command on Ctrl-C, and leaves no file", async () => {
    const TMPDIR = await tempFolder();
    const { child, pidFile } = await startWaiting(await repository(), ["--since-start"], {
      TMPDIR,
    });
    child.kill("SIGINT");
    expect(await once(child, "exit")).toEqual([null, "SIGINT"]);
    expect([hasEnded(pidFile), readdirSync(TMPDIR)]).toEqual([true, []]);
  });
});

test.each([
  ["--since-start", "--since-start needs a command"],
  ["--timeout=1", "--timeout needs a command"],
  ["--since-start --base=HEAD -- touch ran", "--base does not go with --since-start"],
  ["--limit=10 -- touch ran", "at least 50"],
  ["--to=twilio --dry-run --limit=1601 -- touch ran", "at most 1600"],
  ["--timeout=soon -- touch ran", "number of seconds"],
  ["--repo=nowhere -- touch ran", "cannot read nowhere"],
  ["--to=telegram -- touch ran", "whatsapp, twilio, stdout"],
])("%s is wrong usage", async (flags, message) => {
  const cwd = await tempFolder();
  const { code, stderr } = await runInProcess([...base, ...flags.split(" ")], { cwd });
  expect([code, stderr, readdirSync(cwd)]).toEqual([2, expect.stringContaining(message), []]);
});
