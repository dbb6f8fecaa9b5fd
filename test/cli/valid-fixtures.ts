import { readFileSync } from "node:fs";
import { join } from "node:path";
import { caseFixtures, type Fixture, fixturesFolder, ruleFixtures } from "../fixtures.ts";

/** Every fixture that has no error: the valid cases, the rules' good examples and the demo. */
export function validFixtures(): Fixture[] {
  const demo = "demo/plan.mdx";
  return [
    ...caseFixtures().filter(({ totals }) => totals),
    ...ruleFixtures().filter(({ name }) => name.startsWith("good")),
    { file: demo, source: readFileSync(join(fixturesFolder, demo), "utf8"), problems: [] },
  ];
}
