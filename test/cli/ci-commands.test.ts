import { expect, test } from "vitest";
import { tempFolder } from "./run-cli.ts";
import { runInProcess } from "./run-in-process.ts";
import { after, before, planFor, tempRepository, write } from "./verify-setup.ts";

const commands = [
  "::error::x",
  "  ::stop-commands::x",
  "##[error]x",
  "##vso[task.complete]x",
  "##teamcity[message 'x']",
];

/** The lines in which a runner would look for a command. */
const commandLines = ({ stdout, stderr }) =>
  (stdout + stderr).split(/[\r\n]/).filter((line) => /^\s*::|##\w*\[/.test(line));

test.each(commands)("%j in a plan or its name is not printed as a command", async (command) => {
  const name = `${command}.mdx`;
  const cwd = await tempFolder({ [name]: planFor("a.txt", `@@ -1 +1 @@\n${command}\n-a\n+b\n`) });
  for (const args of [["check"], ["patch", name], ["check", `${command}-missing.mdx`]]) {
    const result = await runInProcess(args, { cwd });
    expect(result.stdout + result.stderr).toContain(command.slice(-7));
    expect(commandLines(result)).toEqual([]);
  }
  const json = await runInProcess(["check", "--format", "json"], { cwd });
  expect(commandLines(json)).toEqual([]);
  expect(JSON.parse(json.stdout).problems[0].file).toBe(name);
});

test("nor are the lines and names of unplanned changes", async () => {
  const cwd = await tempRepository({ "a.txt": before, "plan.mdx": planFor("a.txt") });
  write(cwd, { "a.txt": after, "::error::name": `${commands.join("\n")}\n` });
  const result = await runInProcess(
    ["verify", "plan.mdx", "--expect", "applied", "--since", "HEAD"],
    { cwd },
  );
  expect(result.stdout).toContain("| +##<U+005B>error]x");
  expect(result.stdout).toContain("| +::error::x");
  expect(commandLines(result)).toEqual([]);
});

test("carets stay under their place", async () => {
  const plan = planFor("##[a]").replace('">', '" bad>');
  const { stdout } = await runInProcess(["check", "-"], { input: plan });
  const lines = stdout.split("\n");
  const at = lines.findIndex((line) => line.startsWith(">"));
  expect(lines[at]).toContain("##<U+005B>a]");
  expect(lines[at + 1].indexOf("^")).toBe(lines[at].indexOf("bad"));
});
