import { root } from "astro:config/server";
import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import type { Rule, Severity } from "plandiff";

/** The fields of `check --format json` that the manual shows. */
export interface ReportedProblem {
  file: string;
  line: number;
  column: number;
  rule: Rule;
  severity: Severity;
  message: string;
  hint?: string;
}

/** What the built command prints for `plandiff check`, run in a folder of the repository. */
export function runCheck(folder: string, args: string[]): string {
  const cli = fileURLToPath(new URL("../dist/cli.js", root));
  const { stdout, stderr, status } = spawnSync(process.execPath, [cli, "check", ...args], {
    cwd: new URL(`../${folder}`, root),
    env: { ...process.env, NO_COLOR: "1" },
    encoding: "utf8",
  });
  if (!stdout || status === 2) throw new Error(`plandiff check failed in ${folder}: ${stderr}`);
  return stdout;
}

/** The problems of every example in `fixtures/rules`, with paths relative to that folder. */
export function checkExamples(flags: string[]): ReportedProblem[] {
  return JSON.parse(runCheck("fixtures/rules", [...flags, "--format", "json"])).problems;
}
