import { readdirSync, readFileSync, renameSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { isRunning } from "../agents/stand-ins.ts";
import { changedRepository, eventually, reviewWithAgents } from "./review-agent-setup.ts";
import { tempFolder } from "./run-cli.ts";
import { commit, git, write } from "./verify-setup.ts";

const claude = ["--agent", "claude"];
const file = (path: string) => ({ scope: { type: "file", path } });

test("without --agent, chat says how to turn it on and no agent runs", async () => {
  const review = await reviewWithAgents([]);
  const { blocked } = await review.get("chat");
  expect(blocked).toContain("--agent claude");
  expect(await review.ask("Why?")).toEqual({ status: 409, body: { error: blocked } });
  expect((await review.get("snapshot")).usage.combined.calls).toBe(0);
  expect(review.calls()).toEqual([]);
});

test("a follow-up carries its own thread's turns, which are stored nowhere", async () => {
  const output = join(await tempFolder(), "snapshot.json");
  const review = await reviewWithAgents(
    [...claude, "--output", output],
    [{ purpose: "chat", answer: { answer: "Because of \u001bpelicans." } }],
  );
  const { fingerprint } = await review.noted();
  const { status, body } = await review.ask(" Why walruses? ", file("src/queue.ts"));
  expect([status, body]).toMatchObject([
    202,
    { fingerprint, stale: false, turns: [{ question: "Why walruses?", status: "answering" }] },
  ]);
  expect((await review.lastTurn(body.id)).answer).toBe("Because of <U+001B>pelicans.");
  await review.chat("And then?", { threadId: body.id });
  await review.chat("Is it safe?");

  const [first, second, other] = review.calls("chat");
  expect(first.paths).toEqual(["src/queue.ts"]);
  expect(first.stdin).toContain("1 1  |one\n2 . -|two\n. 2 +|2\n");
  expect(second.stdin).toMatch(/walruses.*pelicans.*And then\?$/s);
  expect(other.paths).toEqual(["limits.ts", "src/queue.ts"]);
  expect(other.stdin).not.toContain("walruses");

  const served = JSON.stringify(await review.get("snapshot"));
  await review.stop();
  const cache = readdirSync(review.env.HOME, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name));
  expect(cache).not.toEqual([]);
  const stored = [output, ...cache].map((path) => readFileSync(path, "utf8"));
  expect(served + stored).not.toMatch(/walruses|pelicans/);
});

test("answers run side by side up to a limit, and only DELETE stops one", async () => {
  const review = await reviewWithAgents(claude, [{ purpose: "chat", hold: true }]);
  const ids = [];
  for (const about of [file("limits.ts"), file("src/queue.ts"), undefined]) {
    ids.push((await review.ask("Why?", about)).body.id);
    await eventually(() => expect(review.calls("chat")).toHaveLength(ids.length));
  }
  expect((await review.ask("More?", { threadId: ids[0] })).status).toBe(409);
  expect((await review.ask("A fourth?")).status).toBe(429);

  const stopped = await review.api(`chat/${ids[0]}`, undefined, "DELETE");
  expect(stopped.body.turns).toEqual([{ question: "Why?", status: "cancelled" }]);
  expect(review.calls("chat").map(({ pids }) => isRunning(pids[0]))).toEqual([false, true, true]);
  review.release();
  for (const id of ids.slice(1)) expect((await review.lastTurn(id)).status).toBe("answered");
  expect((await review.chat("Again?", { threadId: ids[0] })).status).toBe("answered");
  expect((await review.get("chat")).threads).toHaveLength(3);
});

test("a thread goes stale for good when the change moves, and not when notes arrive or its refs move", async () => {
  const review = await reviewWithAgents(claude, [{ purpose: "notes", hold: true }]);
  const { id, fingerprint } = (await review.ask("Why?")).body;
  await review.lastTurn(id);
  review.release();
  await review.noted();
  git(review.cwd, ["commit", "--allow-empty", "--only", "--message=Other"]);
  await review.check();
  expect((await review.thread(id)).stale).toBe(false);

  write(review.cwd, { "limits.ts": "max = 3\n" });
  await eventually(async () => expect((await review.thread(id)).stale).toBe(true));
  expect((await review.chat("And now?")).status).toBe("answered");
  expect(review.calls("chat")[1].stdin).toContain("max = 3");
  write(review.cwd, { "limits.ts": "max = 2\n" });
  await eventually(async () => expect((await review.get("state")).fingerprint).toBe(fingerprint));
  expect(await review.ask("More?", { threadId: id })).toMatchObject({
    status: 409,
    body: { error: expect.stringContaining("stale") },
  });
  expect((await review.thread(id)).turns).toMatchObject([{ answer: "The answer." }]);
});

test("questions are blocked while the snapshot is bad, and a thread goes on afterwards", async () => {
  const review = await reviewWithAgents([...claude, "--base", "base"]);
  const { id } = (await review.ask("Why?")).body;
  await review.lastTurn(id);
  git(review.cwd, ["tag", "--delete", "base"]);
  await eventually(async () => expect((await review.get("chat")).blocked).toContain("base"));
  expect((await review.ask("New?")).status).toBe(409);
  expect((await review.ask("More?", { threadId: id })).status).toBe(409);
  git(review.cwd, ["tag", "base"]);
  await eventually(async () => expect((await review.get("chat")).blocked).toBeUndefined());
  expect((await review.chat("More?", { threadId: id })).status).toBe("answered");
});

test("nothing of an excluded file reaches a prompt, even from earlier notes", async () => {
  const cwd = await changedRepository();
  write(cwd, { "vault/moved.txt": "hunter2\n".repeat(9) });
  commit(cwd);
  renameSync(join(cwd, "vault/moved.txt"), join(cwd, "renamed.txt"));
  write(cwd, { "vault/key.pem": "hunter2 key\n", "vault/open.md": "Open.\n", "limits.ts": "3\n" });
  const notes = ["--summaries", join(await tempFolder(), "notes.json")];
  const files = [
    { path: "vault/key.pem", note: "It holds hunter2.", annotations: [] },
    { path: "renamed.txt", note: "More hunter2.", annotations: [] },
    { path: "limits.ts", note: "Goes with key.pem.", annotations: [] },
    { path: "vault/open.md", note: "Harmless.", annotations: [] },
  ];
  const steps = [
    { when: "`summary`", answer: { summary: "Adds hunter2." } },
    { answer: { files } },
  ];
  const earlier = await reviewWithAgents([...claude, ...notes], steps, cwd);
  expect((await earlier.noted()).notes.errors).toEqual([]);
  await earlier.stop();

  const patterns = ["--exclude", "vault/*", "--exclude", "!*.md"];
  const review = await reviewWithAgents([...claude, ...notes, ...patterns], [], cwd);
  const state = await review.noted();
  const excluded = state.files.filter((each) => each.agentExcluded).map(({ path }) => path);
  expect(excluded).toEqual(["renamed.txt", "vault/key.pem"]);
  for (const path of excluded) expect((await review.ask("What?", file(path))).status).toBe(403);
  await review.chat("Why?");
  await review.chat("Why?", file("limits.ts"));
  const [whole] = review.calls("chat");
  expect(whole.stdin).toContain("2 files changed, 2 insertions(+), 1 deletion(-)");
  expect(whole.stdin).toContain("Harmless.");
  for (const call of review.calls()) {
    expect(call.stdin + call.argv).not.toMatch(/hunter2|key\.pem|moved\.txt|renamed\.txt/);
  }
});

test("a bad question is refused, and a long answer is cut", async () => {
  const answer = { answer: "a".repeat(50_000) };
  const review = await reviewWithAgents(claude, [{ purpose: "chat", answer }]);
  const refused = await Promise.all([
    review.ask("  "),
    review.ask("a".repeat(8001)),
    review.ask("Why?", {}),
    review.ask("Why?", { scope: { type: "review" }, threadId: "1" }),
    review.api("chat", undefined, "POST"),
    review.ask("Why?", file("../other.ts")),
    review.ask("Why?", { threadId: "1" }),
    review.api("chat/1", undefined, "DELETE"),
  ]);
  expect(refused.map(({ status }) => status)).toEqual([400, 400, 400, 400, 400, 404, 404, 404]);
  expect(await review.get("chat")).toEqual({ version: 1, threads: [] });
  expect((await review.api("chat?after=1")).status).toBe(204);
  expect((await review.chat("Why?")).answer).toBe(`${"a".repeat(19_999)}…`);
});

test("a series of patches does not carry an excluded file in under another name", async () => {
  const rename = (from: string, to: string) =>
    `diff --git a/${from} b/${to}\nsimilarity index 100%\nrename from ${from}\nrename to ${to}\n`;
  const edit = (path: string, line: string) =>
    `diff --git a/${path} b/${path}\n--- a/${path}\n+++ b/${path}\n@@ -1 +1 @@\n-old\n+${line}\n`;
  const series = [
    edit("first.txt", "hunter1"),
    rename("first.txt", "key.pem"),
    rename("key.pem", "second.txt"),
    edit("second.txt", "hunter2"),
    rename("second.txt", "third.txt"),
    edit("third.txt", "hunter3"),
    edit("open.txt", "harmless"),
  ];
  const cwd = await tempFolder({ "series.patch": series.join("") });
  const flags = ["--patch", "series.patch", "--exclude", "*.pem"];
  const review = await reviewWithAgents([...claude, ...flags], [], cwd);
  const { files } = await review.noted();
  expect(files.filter((each) => !each.agentExcluded).map(({ path }) => path)).toEqual(["open.txt"]);
  await review.chat("Why?");
  expect(review.calls()).toHaveLength(3);
  for (const { stdin } of review.calls())
    expect(stdin).not.toMatch(/hunter|key\.pem|(?:first|second|third)\.txt/);
});

test("a title or a note that names an excluded file stays out, and a namesake's note goes in", async () => {
  const cwd = await changedRepository();
  const name = "cl\u00e9.txt";
  git(cwd, ["tag", `before-${name}`]);
  write(cwd, { [`vault/${name}`]: "1\n", [`docs/${name}`]: "2\n" });
  const files = {
    "limits.ts": `Opens ${name.normalize("NFD")} with hunter2.`,
    "src/queue.ts": { annotations: [{ lines: 2, text: `See ${name} for hunter2.` }] },
    [`docs/${name}`]: "A sample.",
  };
  write(cwd, { "notes.json": JSON.stringify({ files }) });
  const flags = ["--base", `before-${name}`, "--summaries", "notes.json", "--exclude", "vault/"];
  const review = await reviewWithAgents([...claude, ...flags], [], cwd);
  await review.noted();
  await review.chat("Why?");
  expect(review.calls()).toHaveLength(2);
  for (const { stdin } of review.calls()) {
    expect(stdin).toContain("A sample.");
    expect(stdin).not.toMatch(/hunter2|before-|vault/);
  }
});
