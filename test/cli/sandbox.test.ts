import { spawn } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { sandbox, signalBeforeRename } from "./other-systems.ts";
import { onLine, planPath, reviewedRepository } from "./review-comments-setup.ts";
import { cliPath, runCli, tempFolder } from "./run-cli.ts";

const replying = (text, file = planPath) => ["comments", file, "--reply", "first", "--text", text];

/** A review with one thread, whose server runs outside the sandbox, with another temporary folder. */
async function running() {
  const repository = await reviewedRepository();
  const { cwd, stored } = repository;
  const review = await repository.start();
  await review.api("comments", onLine("first", "Why?"));
  const TMPDIR = await tempFolder();
  const env = { ...sandbox(cwd, TMPDIR), TMPDIR };
  return {
    ...repository,
    api: review.api,
    sandboxed: (args) => runCli(args, { cwd, env }),
    replies: () => stored().threads[0].replies.map(({ text }) => text),
    files: () => readdirSync(join(cwd, "plans")).sort(),
  };
}

test("replies from a sandbox reach a running review, and neither side loses a write", async () => {
  const { api, sandboxed, stored, replies, files } = await running();
  let isReplying = true;
  const ran = Promise.all(["0", "1", "2"].map((text) => sandboxed(replying(text))));
  void ran.finally(() => (isReplying = false));
  let count = 0;
  while (isReplying)
    expect((await api("comments", onLine(`more-${count++}`, "More."))).status).toBe(200);

  expect(await ran).toMatchObject(Array(3).fill({ code: 0, stderr: "" }));
  expect([replies().sort(), stored().threads.length]).toEqual([["0", "1", "2"], 1 + count]);
  await expect.poll(async () => (await api("comments")).body.threads[0].replies.length).toBe(3);
  expect(files()).toEqual(["p.mdx", "p.review.json"]);
});

test("a reply to a review that the sandbox cannot write says to leave the sandbox", async () => {
  const { sandboxed, reviewFile } = await running();
  const outside = join(await tempFolder(), "a.review.json");
  copyFileSync(reviewFile, outside);
  expect(await sandboxed(replying("Because.", outside))).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/read-only file system\. .*sandbox, run it outside/),
  });
  expect(readFileSync(outside)).toEqual(readFileSync(reviewFile));
});

test.each([[[planPath]], [[planPath, "--wait"]], [["--port", "23456"]]])(
  "review %j says to run it outside the sandbox",
  async (args) => {
    const { cwd } = await reviewedRepository();
    expect(await runCli(["review", "--no-open", ...args], { cwd, env: sandbox(cwd) })).toEqual({
      code: 2,
      stdout: "",
      stderr: expect.stringMatching(/^error: .*not permitted.*outside the sandbox\.\n$/),
    });
  },
);

test("send works in a sandbox that keeps git's folder read-only", async () => {
  const [{ cwd }, TMPDIR] = [await reviewedRepository(), await tempFolder()];
  const env = { ...sandbox(TMPDIR), TMPDIR };
  expect(await runCli(["send", "--to=stdout", "--", "echo", "Done."], { cwd, env })).toMatchObject({
    code: 0,
    stdout: expect.stringContaining("Done."),
  });
});

test("a writer that is suspended with the lock loses it, and both writes are kept", async () => {
  const { cwd, sandboxed, replies, files } = await running();
  const env = { ...process.env, ...signalBeforeRename("SIGSTOP") };
  const child = spawn(process.execPath, [cliPath, ...replying("Slow.")], { cwd, env });
  onTestFinished(() => void child.kill("SIGKILL"));
  await once(child.stderr, "data");
  expect(files().join()).toMatch(/\.lock/);

  expect((await sandboxed(replying("Quick."))).code).toBe(0);
  expect(replies()).toEqual(["Quick."]);
  child.kill("SIGCONT");
  expect(await once(child, "exit")).toEqual([0, null]);
  expect([replies(), files()]).toEqual([
    ["Quick.", "Slow."],
    ["p.mdx", "p.review.json"],
  ]);
});

test("what a killed writer leaves is no change, and the next write clears it", async () => {
  const { cwd, run, sandboxed, replies, files } = await running();
  const commands = [
    ["verify", "--expect", "applied", "--since", "base", planPath],
    ["gate", "--since", "base", planPath],
    ["draft"],
    ["capture"],
    ["capture", "--baseline", await tempFolder(), "--final", "plans"],
  ];
  const outputs = async () => {
    const results = [];
    for (const args of commands) results.push(await run(...args));
    return results.map(({ code, stdout }) => ({
      code,
      stdout: stdout.replace(/"generatedAt.*/, ""),
    }));
  };
  const clean = await outputs();
  expect(clean.filter(({ code }) => code === 2)).toEqual([]);

  await runCli(replying("Lost."), { cwd, env: signalBeforeRename("SIGKILL") });
  expect(files().map((name) => name.split(".").at(-1))).toEqual(["tmp", "lock", "mdx", "json"]);
  expect(await outputs()).toEqual(clean);

  expect((await sandboxed(replying("Kept."))).code).toBe(0);
  expect([replies(), files()]).toEqual([["Kept."], ["p.mdx", "p.review.json"]]);
});
