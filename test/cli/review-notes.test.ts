import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { standIns } from "../agents/stand-ins.ts";
import { startReview } from "./review-server.ts";
import { after, before, tempRepository, write } from "./verify-setup.ts";

async function change() {
  const cwd = await tempRepository({ "a.txt": before, "b.txt": before });
  write(cwd, { "a.txt": after, "b.txt": after });
  return cwd;
}

test("a review shows progress, and keeps what a person writes while the agent works", async () => {
  const [cwd, agents] = await Promise.all([change(), standIns([{ hold: true }])]);
  const args = ["--agent", "claude", "--summaries", "notes.json"];
  const { api, stop } = await startReview(args, { cwd, env: agents.env });
  const state = async () => (await api("state")).body;
  await expect.poll(() => agents.calls().length).toBe(1);
  expect((await state()).notes.progress).toEqual({ done: 0, total: 2 });

  write(cwd, { "notes.json": '{ "files": { "a.txt": "Mine." } }' });
  agents.release();
  await expect.poll(async () => (await state()).notes.summary).toBe("The summary.");
  expect((await state()).files.map(({ note }) => note)).toEqual(["Mine.", "A note on b.txt."]);
  await stop();
  expect(JSON.parse(readFileSync(join(cwd, "notes.json"), "utf8"))).toMatchObject({
    schemaVersion: 1,
    files: { "a.txt": "Mine.", "b.txt": { note: "A note on b.txt." } },
  });
  // No note is cached. The only file is the list of each branch's review.
  const kept = readdirSync(agents.env.HOME, { recursive: true, withFileTypes: true });
  expect(kept.filter((each) => each.isFile()).map(({ name }) => name)).toEqual([
    expect.stringMatching(/\.branches\.json$/),
  ]);
});

test("a review that finds its notes in the cache uses nothing", async () => {
  const [cwd, agents] = await Promise.all([change(), standIns()]);
  for (const [flags, calls] of [
    [[], 2],
    [["--fast"], 0],
  ] as const) {
    const review = await startReview(["--agent", "codex", ...flags], { cwd, env: agents.env });
    await expect
      .poll(async () => (await review.api("snapshot")).body)
      .toMatchObject({
        notes: { summary: "The summary.", fast: flags.length > 0 },
        usage: { agentNotes: { calls } },
      });
    await review.stop();
  }
});
