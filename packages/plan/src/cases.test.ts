import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { readPlan } from "./read-plan.ts";

const folder = new URL("../../../fixtures/cases/", import.meta.url);
const expected = JSON.parse(readFileSync(new URL("expected.json", folder), "utf8"));

test.each(Object.entries(expected))("%s", (name, want) => {
  const { plan, problems } = readPlan(readFileSync(new URL(`${name}.mdx`, folder), "utf8"));
  const found = problems.map(({ rule, place, fenceLine }) => ({
    rule,
    line: place.start.line,
    fenceLine,
  }));
  expect(found).toMatchObject(want.problems ?? []);
  if (want.problems) return;
  const [{ diff, annotations }] = plan.blocks;
  expect({ added: diff.added, removed: diff.removed, annotations: annotations.length }).toEqual(
    want,
  );
});
