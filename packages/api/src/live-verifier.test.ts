import { execSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { readPlan } from "@plandiff/plan";
import { expect, onTestFinished, test, vi } from "vitest";
import { tempFolder } from "../../../test/cli/run-cli.ts";
import {
  before,
  commit,
  git,
  planFor,
  tempRepository,
  write,
} from "../../../test/cli/verify-setup.ts";
import { createLiveVerifier } from "./live-verifier.ts";

test("a plan that is verified again runs git only after one of its files has changed", async () => {
  const repo = await tempRepository({ a: before });
  const bin = await tempFolder();
  const trace = join(bin, "trace");
  const real = execSync("command -v git").toString().trim();
  const tracing = `#!/bin/sh\necho "$*" >> "${trace}"\nexec "${real}" "$@"\n`;
  writeFileSync(join(bin, "git"), tracing, { mode: 0o755 });
  vi.stubEnv("PATH", `${bin}:${process.env.PATH}`);
  onTestFinished(() => void vi.unstubAllEnvs());
  // A file that was written a moment ago may change again unseen, so the clock moves on.
  const later = Date.now() + 3_600_000;
  const clock = vi.spyOn(Date, "now").mockReturnValue(later);
  onTestFinished(() => clock.mockRestore());
  const plan = await readPlan(planFor("a"));
  const verifier = createLiveVerifier(repo);
  const verify = async () => {
    const verified = await verifier.verify(plan);
    await verifier.addHistoryHints(verified, join(repo, "plan.mdx"));
    return [
      verified.problems[0].hint,
      readFileSync(trace, "utf8").match(/\blog --first-parent/g)?.length,
    ];
  };
  const hintAtHead = () => expect.stringContaining(git(repo, ["rev-parse", "HEAD"]).slice(0, 7));

  write(repo, { a: before.replace("two", "too") });
  expect(await verify()).toEqual([hintAtHead(), 1]);
  const calls = readFileSync(trace, "utf8");
  for (const _ of [1, 2]) await verify();
  expect(readFileSync(trace, "utf8")).toBe(calls);
  write(repo, { a: before, b: "new\n" });
  commit(repo);
  write(repo, { a: before.replace("two", "too") });
  expect(await verify()).toEqual([hintAtHead(), 2]);
});
