import { expect, test } from "vitest";
import { lines } from "../memory-repository.ts";
import { tempFolder } from "./run-cli.ts";
import { planFor, verify } from "./verify-setup.ts";

const steps = {
  "docs/1.mdx": planFor("app", "@@ -0,0 +1,2 @@\n+start\n+serve\n"),
  "docs/2.mdx":
    planFor("app", "@@ -1,2 +1,2 @@\n start\n-serve\n+listen\n") +
    planFor("conf", "@@ -1,2 +1,3 @@\n name\n+port\n mode\n"),
  "docs/10.mdx": planFor("app", "@@ -1,2 +1,3 @@\n start\n+log\n listen\n"),
};

async function run(app, conf, ...flags) {
  const cwd = await tempFolder({ ...steps, ...(app && { app: lines(app) }), conf: lines(conf) });
  const { code, states, report } = await verify(cwd, ["--in-order", ...flags, "docs"]);
  const problems = report.problems.map(({ file, line, message }) => `${file}:${line} ${message}`);
  return { code, states: states.join(" "), problems };
}

test.each([
  ["", "name mode", "pending pending pending pending"],
  ["start serve", "name mode", "applied pending pending pending"],
  ["start listen", "name port mode", "applied applied applied pending"],
  ["start log listen", "name port mode", "applied applied applied applied"],
])("the code may be at any step: %j", async (app, conf, states) => {
  expect(await run(app, conf, "--strict")).toEqual({ code: 0, states, problems: [] });
  const isDone = !states.includes("pending");
  expect((await run(app, conf, "--expect", "applied")).code).toBe(isDone ? 0 : 1);
});

test.each([
  ["start log bind", "name port mode", /^docs\/2.mdx:7 Found `listen`, expected `bind`/],
  ["boot log listen", "name port mode", /^docs\/1.mdx:5 Found `start`, expected `boot`/],
  ["start trace listen", "name port mode", /^docs\/10.mdx:6 Found `log`, expected `trace`/],
  ["start log", "name port mode", /^docs\/2.mdx:7 Found `listen`, expected it in `app`/],
  ["start log listen stop", "name port mode", /^docs\/1.mdx:6 .*also `stop`/],
  ["start log listen", "title port mode", /^docs\/2.mdx:\d+ Found `name`, expected `title`/],
  ["nothing alike", "name port mode", /^docs\/10.mdx/],
])("a drift to %j and %j is blamed once", async (app, conf, problem) => {
  for (const flags of [[], ["--expect", "applied"]]) {
    expect(await run(app, conf, ...flags)).toMatchObject({
      code: 1,
      problems: [expect.stringMatching(problem)],
    });
  }
});
