import { readFileSync, renameSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { standIns } from "../agents/stand-ins.ts";
import { reviewWithAgents } from "./review-agent-setup.ts";
import { tempFolder } from "./run-cli.ts";
import { runInProcess } from "./run-in-process.ts";
import { after, before, tempRepository, write } from "./verify-setup.ts";

const secrets = [".env", "deploy.txt", "keys/site.p12", "settings.txt"];
const settings = "A=hunter1\nB=hunter2\nC=hunter3\nD=hunter4\n";

/** Secrets in a new file, a renamed one, a binary one, a private key and a person's note. */
async function changeWithSecrets() {
  const cwd = await tempRepository({ "a.txt": before, "prod.env": settings });
  renameSync(join(cwd, "prod.env"), join(cwd, "settings.txt"));
  write(cwd, {
    "a.txt": after,
    ".env": "KEY=hunter5\r\n",
    ".env.example": "KEY=fill-me-in\n",
    "settings.txt": `${settings}E=hunter6\n`,
    "keys/site.p12": "\0hunter7",
    "deploy.txt": "-----BEGIN RSA PRIVATE KEY-----\nhunter8\n",
    "notes.json": JSON.stringify({ files: { ".env": "Sets the key to hunter5." } }),
  });
  return cwd;
}

test.each(["plan.mdx", "plan.md"])("%s and its agent get only the names", async (plan) => {
  const cwd = await changeWithSecrets();
  const agents = await standIns([]);
  const flags = ["-o", plan, "--agent", "claude", "--summaries", "notes.json"];
  expect(await runInProcess(["draft", ...flags], { cwd, env: agents.env })).toMatchObject({
    code: 0,
    stderr:
      "warning: the plan only names `.env` (and 3 more), which may hold secrets. If such a file has none, add its diff yourself.\n",
  });
  const text = readFileSync(join(cwd, plan), "utf8");
  expect(text).toContain("+KEY=fill-me-in");
  expect(text).not.toMatch(/hunter|binary patch/);
  expect(agents.calls().map(({ paths }) => paths)).toEqual([[".env.example", "a.txt"], []]);
  for (const { stdin } of agents.calls()) expect(stdin).not.toContain("hunter");
  for (const path of secrets) {
    expect(text).toContain(`The diff of \`${path}\` is left out`);
    expect(agents.calls()[1].stdin).toMatch(new RegExp(`"${path}" .*may hold secrets`));
  }
});

test("a review's notes and chat get only the names", async () => {
  const flags = ["--agent", "codex", "--summaries", "notes.json"];
  const review = await reviewWithAgents(flags, [], await changeWithSecrets());
  await review.noted();
  await review.chat("Why?");
  await review.chat("What is in it?", { scope: { type: "file", path: ".env" } });
  expect(review.calls("chat").map(({ paths }) => paths)).toEqual([[".env.example", "a.txt"], []]);
  for (const { stdin } of review.calls("chat")) expect(stdin).toMatch(/"\.env" .*may hold secrets/);
  for (const { stdin } of review.calls()) expect(stdin).not.toContain("hunter");
});

test("a series of patches does not carry secrets in under another name", async () => {
  const edit = (path: string, line: string) =>
    `diff --git a/${path} b/${path}\n--- a/${path}\n+++ b/${path}\n@@ -1 +1 @@\n-old\n+${line}\n`;
  const rename =
    "diff --git a/.env b/b.txt\nsimilarity index 100%\nrename from .env\nrename to b.txt\n";
  const onward = rename.replaceAll("b.txt", "c.txt").replaceAll(".env", "b.txt");
  const series = rename + onward + edit("c.txt", "hunter1") + edit("open.txt", "harmless");
  const cwd = await tempFolder({ "series.patch": series });
  const agents = await standIns([]);
  const flags = ["--patch", "series.patch", "--agent", "claude"];
  const { stdout } = await runInProcess(["draft", ...flags], { cwd, env: agents.env });
  for (const text of [stdout, JSON.stringify(agents.calls())]) {
    expect(text).toContain("harmless");
    expect(text).not.toContain("hunter");
  }
});
