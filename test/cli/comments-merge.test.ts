import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { runInProcess } from "./run-in-process.ts";
import { tempRepository } from "./verify-setup.ts";

const reviewBy = (author: string, verdict: string, text: string) => {
  const given = { id: author, verdict, author, time: "", base: null, comment: "", text: [text] };
  return JSON.stringify({ schemaVersion: 1, threads: [], verdicts: [given] });
};

test("--merge says when a verdict is on another text, and writes nothing for a broken file", async () => {
  const own = reviewBy("ana", "changes-requested", "# New");
  const cwd = await tempRepository({
    "p.md": "# New",
    "p.review.json": own,
    "old.json": `\uFEFF${reviewBy("bo", "approved", "# Old")}`,
    "twice.json": own.replace('"time"', '"verdict":"approved","time"'),
  });
  const run = (...args: string[]) => runInProcess(["comments", "p.md", ...args], { cwd });
  expect(await run("--merge", "twice.json")).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("repeats the key `verdict`"),
  });
  expect(readFileSync(join(cwd, "p.review.json"), "utf8")).toBe(own);

  expect((await run("--merge", "old.json")).stdout).toMatch(/1 new verdict.*on another text/);
  expect((await run("--merge", "p.review.json")).stdout).toContain("0 new verdicts");
  const { verdicts } = JSON.parse((await run("--format", "json")).stdout);
  expect(verdicts).toMatchObject([
    { author: "bo", isCurrent: false },
    { author: "ana", isCurrent: true },
  ]);
});
