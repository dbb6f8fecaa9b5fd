import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { runOnCode } from "../../site/src/rules/run-on-code.ts";
import { codeRules, fixturesFolder } from "../fixtures.ts";

const run = (rule, example) => runOnCode(join(fixturesFolder, ".."), rule, example);
const problemsIn = (output) => output.match(/^\S+:\d+:\d+ (?:error|warning) \S+$/gm) ?? [];

describe.each(codeRules)("%s", (rule) => {
  test("bad.mdx", () => {
    const { output, status, expected } = run(rule, "bad.mdx");
    expect(problemsIn(output)).toContain(`${expected} ${rule}`);
    expect(output).toMatch(/^ {2}Found .+, expected .+/m);
    expect(status).toBe(expected.endsWith("error") ? 1 : 0);
  });

  test("good.mdx", () => {
    const { output, status } = run(rule, "good.mdx");
    expect(problemsIn(output)).toEqual([]);
    expect(status).toBe(0);
  });
});
