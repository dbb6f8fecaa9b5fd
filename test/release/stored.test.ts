import { cpSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { standIns } from "../agents/stand-ins.ts";
import { startReview } from "../cli/review-server.ts";
import { tempFolder } from "../cli/run-cli.ts";
import { git } from "../cli/verify-setup.ts";
import { gitEnv, readReleased, released, releaseRepository } from "./release.ts";

/** Copies something that the release stored, so that today's code may write to it. */
async function copyOf(name: string) {
  const copy = join(await tempFolder(), name);
  cpSync(released(`stored/${name}`), copy, { recursive: true });
  return copy;
}

/** Checks that a draft has the notes that the release's agent wrote. */
function expectReleasedNotes(draft: string) {
  const notes = (text: string) => text.match(/^(?:<Annotation .*|[A-Z].*\.)$/gm);
  expect(notes(readReleased("stored/draft.mdx"))).toHaveLength(10);
  expect(notes(draft)).toEqual(notes(readReleased("stored/draft.mdx")));
}

test("a draft still gives a patch that makes its change, verifies, and renders", async () => {
  const { cwd, run } = await releaseRepository();
  cpSync(released("stored/draft.mdx"), join(cwd, "plans/draft.mdx"));
  git(cwd, ["add", "--all"]);
  const changed = git(cwd, ["write-tree"]);
  git(cwd, ["reset", "--hard"]);
  git(cwd, ["apply", "--index"], (await run(["patch", "plans/draft.mdx"])).stdout);
  expect(git(cwd, ["write-tree"])).toBe(changed);

  const flags = ["--expect=applied", "--since=main", "--exclude=icon.bin"];
  const verified = await run(["verify", ...flags, "plans/draft.mdx"]);
  expect(verified.code, verified.stdout).toBe(0);

  const { stdout: page } = await run(["build", "plans/draft.mdx", "-o", "-"]);
  expect(page.match(/<figure /g)).toHaveLength(5);
  expect(page).toMatch(/Failed jobs are tried.*One try was too few.*Both limits go up/s);
});

test("a snapshot keeps its fields", async () => {
  const { run, expectKeepsFields } = await releaseRepository();
  expectKeepsFields((await run(["capture"])).stdout, "stored/snapshot.json");
});

test("a snapshot still makes the same chat message", async () => {
  const { formatMessages } = await import("../../dist/message.js");
  const change = JSON.parse(readReleased("stored/snapshot.json"));
  const { text, messages } = JSON.parse(readReleased("reports/send.json"));
  expect(formatMessages({ text, change, limit: 4096 })).toEqual(messages);
});

test("a review's snapshot is recognised, and replaced by one with its fields", async () => {
  const { cwd, expectKeepsFields } = await releaseRepository();
  const [output, summaries] = [
    await copyOf("review-snapshot.json"),
    await copyOf("summaries.json"),
  ];
  const review = await startReview(["--summaries", summaries, "--output", output], {
    cwd,
    env: gitEnv,
  });
  await expect
    .poll(() => JSON.parse(readFileSync(output, "utf8")))
    .toMatchObject({
      repository: { root: cwd },
      notes: { summary: "Failed jobs are tried again." },
    });
  await review.stop();
  expectKeepsFields(readFileSync(output, "utf8"), "stored/review-snapshot.json");
});

test("a bundle is recognised, and replaced by one with its files and fields", async () => {
  const { cwd, run, expectKeepsFields } = await releaseRepository();
  const out = await copyOf("bundle");
  const { code, stderr } = await run(["capture", "--files", "--meta", "run=7", "--out", out]);
  expect(code, stderr).toBe(0);
  expect(readFileSync(join(out, "snapshot.json"), "utf8")).toContain(cwd);
  const names = readdirSync(released("stored/bundle"), { recursive: true, encoding: "utf8" });
  const files = names.filter((name) => name.includes("."));
  expect(files).toHaveLength(8);
  for (const name of files) {
    const today = readFileSync(join(out, name), "utf8");
    if (name.endsWith(".json")) expectKeepsFields(today, `stored/bundle/${name}`);
    else expect(today, name).toBe(readReleased(`stored/bundle/${name}`));
  }
});

test("a summaries file gives all its notes, with no call to the agent and no change", async () => {
  const [{ run }, agents] = await Promise.all([releaseRepository(), standIns()]);
  const summaries = await copyOf("summaries.json");
  const { stdout } = await run(
    ["draft", "--agent", "claude", "--summaries", summaries],
    agents.env,
  );
  expectReleasedNotes(stdout);
  expect(agents.calls()).toEqual([]);
  expect(readFileSync(summaries, "utf8")).toBe(readReleased("stored/summaries.json"));
});

test("the note cache gives all its notes, with no call to the agent", async () => {
  const [{ run }, agents] = await Promise.all([releaseRepository(), standIns()]);
  const caches = process.platform === "darwin" ? "Library/Caches" : ".cache";
  const folder = join(agents.env.HOME, caches, "plandiff/notes");
  cpSync(released("stored/note-cache"), folder, { recursive: true });
  expectReleasedNotes((await run(["draft", "--agent", "claude"], agents.env)).stdout);
  expect(agents.calls()).toEqual([]);
});
