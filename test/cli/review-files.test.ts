import { execFileSync } from "node:child_process";
import { lstatSync, readdirSync, readFileSync, statSync, symlinkSync, watch } from "node:fs";
import { chmod, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { standIns } from "../agents/stand-ins.ts";
import { changedRepository, eventually, reviewWithAgents } from "./review-agent-setup.ts";
import { startReview } from "./review-server.ts";
import { tempFolder } from "./run-cli.ts";
import { runInProcess } from "./run-in-process.ts";
import { git, write } from "./verify-setup.ts";

const claude = ["--agent", "claude"];
const pathsIn = async ({ api }) => (await api("state")).body.files.map(({ path }) => path);

test("a file that the review is half way through writing is no part of the change", async () => {
  const cwd = await changedRepository();
  const folders = ["out", "notes", "record"];
  write(cwd, { "out/file": "", "notes/file": "", "record/file": "" });
  symlinkSync("notes/file", join(cwd, "link.json"));
  await chmod(join(cwd, "notes/file"), 0o640);
  const seen = new Map<string, string>();
  for (const folder of folders) {
    const watcher = watch(join(cwd, folder), (_, name) => {
      if (name.endsWith(".tmp")) seen.set(folder, `${folder}/${name}`);
    });
    onTestFinished(() => watcher.close());
  }
  const flags = ["--output=out/file", "--summaries=link.json", "--support-record=record/file"];
  const steps = [{ purpose: "chat", error: "Overloaded" } as const];
  const review = await reviewWithAgents([...claude, ...flags], steps, cwd);
  await review.noted();
  await Promise.all([review.chat("Why?"), review.chat("How?")]);
  await eventually(() => expect(seen.size).toBe(folders.length));
  for (const folder of folders)
    await eventually(() => expect(readdirSync(join(cwd, folder))).toEqual(["file"]));
  expect(lstatSync(join(cwd, "link.json")).isSymbolicLink()).toBe(true);
  expect(statSync(join(cwd, "notes/file")).mode & 0o777).toBe(0o640);

  // Each temporary file is put back and stays, so a capture is sure to meet it.
  write(cwd, Object.fromEntries([...seen.values(), "z.txt"].map((path) => [path, "half\n"])));
  await eventually(async () => expect(await pathsIn(review)).toContain("z.txt"));
  expect(await pathsIn(review)).toEqual(["limits.ts", "src/queue.ts", "z.txt"]);
});

test("a cache that lies in the repository is no part of the change", async () => {
  const [cwd, agents] = await Promise.all([changedRepository(), standIns()]);
  const env = { ...agents.env, HOME: cwd };
  const first = await runInProcess(["draft", ...claude], { cwd, env });
  expect(first).toMatchObject({ code: 0, stdout: expect.stringContaining("The summary.") });
  expect(await runInProcess(["draft", ...claude], { cwd, env })).toEqual(first);
  const review = await startReview(claude, { cwd, env });
  expect(await pathsIn(review)).toEqual(["limits.ts", "src/queue.ts"]);
  expect(agents.calls()).toHaveLength(2);
});

test("a patch from a pipe is read once", async () => {
  const cwd = await changedRepository();
  const pipe = join(await tempFolder(), "pipe");
  execFileSync("mkfifo", [pipe]);
  const [review] = await Promise.all([
    startReview(["--patch", pipe], { cwd }),
    writeFile(pipe, git(cwd, ["diff"])),
  ]);
  expect(await pathsIn(review)).toEqual(["limits.ts", "src/queue.ts"]);
});

test.each([
  [["--output", ""], "--output takes the name of a file"],
  [["--output", "-"], "--output takes the name of a file"],
  [["--output", "limits.ts/out.json"], "cannot write the snapshot"],
  [["--output", "a.json", "--summaries", "./a.json"], "another flag is using"],
  [["--output", "a.json", "--support-record", "a.json"], "another flag is using"],
  [[], "cannot make a temporary folder", "missing"],
])("%j is refused before an agent runs: %s", async (args, message, temp = "") => {
  const [cwd, agents] = await Promise.all([changedRepository(), standIns()]);
  const env = { ...agents.env, TMPDIR: join(agents.env.TMPDIR, temp) };
  const before = readdirSync(cwd);
  const result = await runInProcess(["review", "--no-open", ...claude, ...args], { cwd, env });
  expect(result).toEqual({ code: 2, stdout: "", stderr: expect.stringMatching(/^error: .*\n$/) });
  expect(result.stderr).toContain(message);
  expect([agents.calls(), readdirSync(cwd), readdirSync(agents.env.TMPDIR)]).toEqual([
    [],
    before,
    [],
  ]);
});

test("notes that wait for a broken file are written if it is mended just before Ctrl-C", async () => {
  const review = await reviewWithAgents([...claude, "--summaries", "notes.json"], [{ hold: true }]);
  await eventually(() => expect(review.calls()).toHaveLength(1));
  write(review.cwd, { "notes.json": "{" });
  review.release();
  await eventually(async () => expect((await review.get("state")).notes.summary).toBeDefined());
  write(review.cwd, { "notes.json": "{}" });
  await review.stop();
  expect(JSON.parse(readFileSync(join(review.cwd, "notes.json"), "utf8"))).toMatchObject({
    summary: { note: "The summary." },
    files: { "limits.ts": { note: "A note on limits.ts." } },
  });
});
