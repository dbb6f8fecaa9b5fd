import { devNull } from "node:os";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { setUpExample } from "../../site/src/rules/run-on-code.ts";
import { codeRules, fixturesFolder } from "../fixtures.ts";
import { tempFolder } from "./run-cli.ts";
import { runInProcess } from "./run-in-process.ts";

async function run(rule, example) {
  const cwd = await tempFolder();
  const { words, expected } = setUpExample(join(fixturesFolder, ".."), rule, example, cwd);
  const env = { GIT_CONFIG_GLOBAL: devNull, GIT_CONFIG_NOSYSTEM: "1" };
  const { code, stdout, stderr } = await runInProcess(words, { cwd, env });
  return { output: stdout + stderr, status: code, expected };
}

const problemsIn = (output) => output.match(/^\S+:\d+:\d+ (?:error|warning) \S+$/gm) ?? [];

describe.each(codeRules)("%s", (rule) => {
  test("bad.mdx", async () => {
    const { output, status, expected } = await run(rule, "bad.mdx");
    expect(problemsIn(output)).toContain(`${expected} ${rule}`);
    expect(output).toMatch(/^ {2}Found .+, expected .+/m);
    expect(status).toBe(expected.endsWith("error") ? 1 : 0);
  });

  test("good.mdx", async () => {
    const { output, status } = await run(rule, "good.mdx");
    expect(problemsIn(output)).toEqual([]);
    expect(status).toBe(0);
  });
});
