import { readFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { rules } from "../../packages/core/src/index.ts";
import { codeRules, fixturesFolder, ruleFixtures } from "../fixtures.ts";
import { checkAll, compileWithPlugin } from "./find-problems.ts";
import { rulesPage } from "./run-cli.ts";

const fixtures = ruleFixtures();
const pageWarnings = ["dropped-tag", "broken-diagram", "missing-image"];
const warnings = [
  "file-mismatch",
  "identical-lines",
  "hidden-character",
  "ignored-option",
  ...pageWarnings,
];
let plain: Awaited<ReturnType<typeof checkAll>>;
let standalone: typeof plain;

beforeAll(async () => {
  [plain, standalone] = await Promise.all([checkAll(fixtures), checkAll(fixtures, "--standalone")]);
});

test("the folders are the rules", () => {
  expect(new Set([...fixtures.map(({ rule }) => rule), ...codeRules])).toEqual(new Set(rules));
});

test("check reads every example and fails", () => {
  expect(plain).toMatchObject({ code: 1, files: fixtures.length });
  expect(standalone).toMatchObject({ code: 1, files: fixtures.length });
});

describe.each(rules.filter((rule) => !codeRules.includes(rule)))("%s", (rule) => {
  const examples = fixtures.filter((fixture) => fixture.rule === rule);

  test("has a description, and good and bad examples of this rule alone", () => {
    expect(readFileSync(join(fixturesFolder, "rules", rule, "about.md"), "utf8")).toMatch(/\.\n$/);
    expect(examples.map(({ name }) => name)).toEqual(
      expect.arrayContaining(["bad.mdx", "good.mdx"]),
    );
    for (const { name, problems } of examples) {
      const raised = [...new Set(problems.map((problem) => problem.rule))];
      expect(raised, name).toEqual(name.startsWith("good") ? [] : [rule]);
    }
  });

  test.each(examples)("$name", async (fixture) => {
    const found = standalone.problemsOf(fixture);
    expect(found.map(({ severity, message, hint, url, ...place }) => place)).toEqual(
      fixture.problems,
    );
    for (const { severity, message, url, fenceLine } of found) {
      expect(severity).toBe(warnings.includes(rule) ? "warning" : "error");
      expect(url).toBe(`${rulesPage}#${rule}`);
      if (rule !== "mdx-syntax") expect(message).toMatch(/^Found .+, expected .+/);
      if (fenceLine) expect(message).toContain(`(fence line ${fenceLine})`);
    }

    const inHost = ["not-static", ...pageWarnings].includes(rule) ? [] : found;
    const { error, problems } = await compileWithPlugin(fixture);
    expect(plain.problemsOf(fixture)).toEqual(inHost);
    expect(problems).toEqual(inHost);
    const fails = inHost.length > 0 && !warnings.includes(rule);
    expect(error?.name).toBe(fails ? "ProblemsError" : undefined);
  });
});
