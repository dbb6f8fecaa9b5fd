import { readdir, readFile, symlink } from "node:fs/promises";
import { join } from "node:path";
import { expect, test } from "vitest";
import { runCli, tempFolder } from "./run-cli.ts";
import { runInProcess } from "./run-in-process.ts";
import { bad, dynamic, good } from "./sample-plans.ts";

test("writes the page beside the plan and says where", async () => {
  const cwd = await tempFolder({ "plans/a.b.mdx": good });
  expect(await runInProcess(["build", "plans/a.b.mdx"], { cwd })).toEqual({
    code: 0,
    stdout: "Wrote plans/a.b.html\n",
    stderr: "",
  });
  expect(await readdir(join(cwd, "plans"))).toEqual(["a.b.html", "a.b.mdx"]);
  expect(await readFile(join(cwd, "plans/a.b.html"), "utf8")).toContain("<title>Café</title>");
});

test("gives the same page in a new folder, on standard output and from standard input", async () => {
  const cwd = await tempFolder({ "a.mdx": good });
  await runCli(["build", "a.mdx", "-o", "new/deep/page.html"], { cwd });
  const page = await readFile(join(cwd, "new/deep/page.html"), "utf8");
  expect((await runCli(["build", "a.mdx", "-o", "-"], { cwd })).stdout).toBe(page);
  expect((await runCli(["build", "-"], { cwd, input: good })).stdout).toBe(page);
});

test.each([
  [bad, "hunk-count"],
  [dynamic, "not-static"],
])("a failed run leaves the earlier page (%#)", async (plan, rule) => {
  const cwd = await tempFolder({ "a.mdx": plan, "a.html": "earlier" });
  expect(await runInProcess(["build", "a.mdx"], { cwd })).toEqual({
    code: 1,
    stdout: "",
    stderr: expect.stringContaining(rule),
  });
  expect(await readFile(join(cwd, "a.html"), "utf8")).toBe("earlier");
});

test("prints the model, even of a plan that holds code", async () => {
  const input = dynamic.replace("+b", "+b\u009b");
  const { code, stdout } = await runInProcess(["build", "-", "--format", "json"], { input });
  expect(code).toBe(0);
  expect(stdout).not.toContain("\u009b");
  const lines = [
    { kind: "remove", text: "a", oldLine: 1 },
    { kind: "add", text: "b\u009b", newLine: 1 },
  ];
  expect(JSON.parse(stdout)).toMatchObject({
    schemaVersion: 1,
    blocks: [{ type: "diff", file: "a.ts", added: 1, removed: 1, hunks: [{ lines }] }],
  });
});

test.each([
  [["a.mdx", "-o", "./a.mdx"], "it is the plan itself"],
  [["a.mdx", "-o", "link"], "it is the plan itself"],
  [["b.html"], "it is the plan itself"],
  [["a.mdx", "-o", "."], "it is a folder"],
  [["a.mdx", "-o", "a.mdx/page.html"], "cannot write a.mdx/page.html"],
  [["gone.mdx"], "cannot read gone.mdx"],
  [["."], "cannot read .: it is a folder"],
])("refuses %j in one line", async (args, message) => {
  const cwd = await tempFolder({ "a.mdx": good, "b.html": good });
  await symlink("a.mdx", join(cwd, "link"));
  const { code, stderr } = await runInProcess(["build", ...args], { cwd });
  expect(code).toBe(2);
  expect(stderr.trimEnd().split("\n")).toEqual([expect.stringContaining(message)]);
  expect(await readFile(join(cwd, "a.mdx"), "utf8")).toBe(good);
  expect(await readFile(join(cwd, "b.html"), "utf8")).toBe(good);
});
