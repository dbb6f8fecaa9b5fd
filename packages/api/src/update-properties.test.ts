import { readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { runInProcess } from "../../../test/cli/run-in-process.ts";
import { tempRepository, verify, write } from "../../../test/cli/verify-setup.ts";
import { edited, planOfEdits, proseOf, someEdits, someLines } from "../../../test/edited-files.ts";
import { seed } from "../../../test/seed.ts";

const file = fc.record({
  base: someLines,
  steps: fc.array(someEdits, { minLength: 1, maxLength: 3 }),
  stepsDone: fc.constantFrom(0, 1, 3, 3, 3),
  extra: fc.option(someEdits, { nil: [] }),
});

test("an updated plan gives exactly the working tree, and a second update changes nothing", async () => {
  const cases = fc.sample(file, { seed, numRuns: 100 });
  const byName = (text) =>
    Object.fromEntries(cases.map((each, index) => [`f${index}`, text(each)]));
  const cwd = await tempRepository(byName(({ base }) => base.join("")));
  const done = byName(({ base, steps, stepsDone, extra }) =>
    [...steps.slice(0, stepsDone), extra].reduce(edited, base).join(""),
  );
  const source = cases
    .map(({ base, steps }, index) => planOfEdits(`f${index}`, base, steps).source)
    .join("");
  write(cwd, { ...done, "plan.mdx": source });
  const update = async () => {
    const { code, stderr } = await runInProcess(["draft", "--update", "plan.mdx"], { cwd });
    expect(code, stderr).toBe(0);
    return readFileSync(join(cwd, "plan.mdx"), "utf8");
  };

  const updated = await update();
  expect(updated).not.toBe(source);
  expect(proseOf(updated)).toEqual(proseOf(source));
  expect(await update()).toBe(updated);
  expect((await verify(cwd, ["--expect", "applied", "--since", "base"])).code).toBe(0);
}, 60_000);
