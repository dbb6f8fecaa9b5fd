import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { readPlanInHost } from "../../packages/plan/src/index.ts";
import { caseFixtures, fixturesFolder } from "../fixtures.ts";
import { checkAll, compileWithPlugin } from "./find-problems.ts";
import { tempFolder } from "./run-cli.ts";
import { runInProcess } from "./run-in-process.ts";

const cases = caseFixtures();
let checked: Awaited<ReturnType<typeof checkAll>>;

beforeAll(async () => {
  checked = await checkAll(cases);
});

test("every case has an expectation, and check reads them all", () => {
  const plans = readdirSync(join(fixturesFolder, "cases")).filter((name) => name.endsWith(".mdx"));
  expect(cases.map(({ file }) => file).sort()).toEqual(plans.map((name) => `cases/${name}`).sort());
  expect(checked).toMatchObject({ code: 1, files: cases.length });
});

test.each(cases)("$file has its errors in check and in the plugin", async (fixture) => {
  const found = checked.problemsOf(fixture);
  expect(found.filter(({ severity }) => severity === "error")).toMatchObject(fixture.problems);

  const { error, problems } = await compileWithPlugin(fixture);
  expect(problems).toEqual(found);
  expect(error?.name).toBe(fixture.totals ? undefined : "ProblemsError");
});

test.each(cases.filter(({ totals }) => totals))("$file has its totals", ({ source, totals }) => {
  const found = readPlanInHost(source).blocks.map(({ diff, annotations }) => ({
    added: diff.added,
    removed: diff.removed,
    annotations: annotations.length,
  }));
  expect(found).toEqual([totals]);
});

test("check --fix gives each case that has a repair its totals", async () => {
  const repairable = cases.filter(({ fixed }) => fixed);
  const cwd = await tempFolder(
    Object.fromEntries(repairable.map(({ file, source }) => [file, source])),
  );
  expect((await runInProcess(["check", "--fix"], { cwd })).code).toBe(0);
  for (const { file, fixed } of repairable) {
    const { blocks } = readPlanInHost(readFileSync(join(cwd, file), "utf8"));
    expect(blocks, file).toMatchObject([{ diff: fixed }]);
  }
});
