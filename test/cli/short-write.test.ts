import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { cliPath, tempFolder } from "./run-cli.ts";

const diff = `--- /dev/null\n+++ b/new.txt\n@@ -0,0 +1,500 @@\n${"+a line\n".repeat(500)}`;
const plan = `<CodeDiff file="new.txt">\n\n\`\`\`diff\n${diff}\`\`\`\n\n</CodeDiff>\n`;
const files = { "plan.mdx": plan, "x.diff": diff, "bad.mdx": "<CodeDiff />\n\n".repeat(30) };

/** A limit on the size of files stands in for a disk that fills up part of the way through. */
function runLimited(cwd: string, blocks: number, command: string) {
  const script = `trap '' XFSZ; ulimit -f ${blocks}; exec "$0" "$1" ${command}`;
  return spawnSync("sh", ["-c", script, process.execPath, cliPath], { cwd, encoding: "utf8" });
}

test.each([
  "patch plan.mdx",
  "build plan.mdx -o -",
  "check bad.mdx",
  "check --fix - <plan.mdx",
  "capture --patch x.diff",
  "draft --patch x.diff",
  "--help",
])("%s exits with 2 if its output is cut short", async (command) => {
  const { status, stderr } = runLimited(await tempFolder(files), 1, `${command} >out`);
  expect(stderr).toContain("error: cannot write to standard output: file too large");
  expect(status).toBe(2);
});

test("so does a report on standard error", async () => {
  expect(runLimited(await tempFolder(files), 1, "patch bad.mdx 2>out").status).toBe(2);
});

test("output that fits is appended whole", async () => {
  const cwd = await tempFolder({ ...files, out: "before\n" });
  expect(runLimited(cwd, 100, "check --fix - <plan.mdx >>out").status).toBe(0);
  expect(readFileSync(join(cwd, "out"), "utf8")).toBe(`before\n${plan}`);
});
