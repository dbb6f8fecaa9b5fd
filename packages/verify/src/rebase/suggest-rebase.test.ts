import { execSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { readPlan } from "@plandiff/plan";
import { expect, onTestFinished, test, vi } from "vitest";
import { tempFolder } from "../../../../test/cli/run-cli.ts";
import {
  before,
  commit,
  git,
  planFor,
  tempRepository,
  write,
} from "../../../../test/cli/verify-setup.ts";
import { onlyPlan, verifyPlans } from "../verify-plans.ts";

test("a plan that is verified again has the history searched only after HEAD has moved", async () => {
  const repo = await tempRepository({ a: before });
  const bin = await tempFolder();
  const trace = join(bin, "trace");
  const real = execSync("command -v git").toString().trim();
  const tracing = `#!/bin/sh\necho "$*" >> "${trace}"\nexec "${real}" "$@"\n`;
  writeFileSync(join(bin, "git"), tracing, { mode: 0o755 });
  vi.stubEnv("PATH", `${bin}:${process.env.PATH}`);
  onTestFinished(() => void vi.unstubAllEnvs());
  const plan = await readPlan(planFor("a"));
  const verify = async () => [
    onlyPlan(await verifyPlans([{ plan }], { repo })).problems[0].hint,
    readFileSync(trace, "utf8").match(/\blog --first-parent/g)?.length,
  ];
  const hintAtHead = () => expect.stringContaining(git(repo, ["rev-parse", "HEAD"]).slice(0, 7));

  write(repo, { a: before.replace("two", "too") });
  for (const _ of [1, 2, 3]) expect(await verify()).toEqual([hintAtHead(), 1]);
  write(repo, { a: before, b: "new\n" });
  commit(repo);
  write(repo, { a: before.replace("two", "too") });
  expect(await verify()).toEqual([hintAtHead(), 2]);
});
