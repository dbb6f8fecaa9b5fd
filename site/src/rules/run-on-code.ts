import { execFileSync, spawnSync } from "node:child_process";
import { cpSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { devNull, tmpdir } from "node:os";
import { join } from "node:path";

/** A rule's `command.json`. */
interface Command {
  args: string[];
  /** The folder of `fixtures/queue` that is the working tree. `before` is the last commit. */
  code: "before" | "after";
  /** Where the bad example's problem is, and its severity. */
  expected: string;
}

/** Runs the built command on an example of a rule that needs code, in a repository of its own. */
export function runOnCode(
  checkout: string,
  rule: string,
  example: string,
): { command: string; output: string; status: number | null; expected: string } {
  const fixture = (path: string): string => join(checkout, "fixtures", path);
  const { args, code, expected }: Command = JSON.parse(
    readFileSync(fixture(`rules/${rule}/command.json`), "utf8"),
  );
  const cwd = mkdtempSync(join(tmpdir(), "plandiff-"));
  const env = { PATH: process.env.PATH, GIT_CONFIG_SYSTEM: devNull, NO_COLOR: "1" };
  const git = (...words: string[]): void =>
    void execFileSync("git", words, { cwd, env, stdio: "pipe" });
  try {
    cpSync(fixture("queue/before"), cwd, { recursive: true });
    git("init");
    git("add", ".");
    git("-c", "user.name=plandiff", "-c", "user.email=", "commit", "-m", "Before");
    cpSync(fixture(`queue/${code}`), cwd, { recursive: true });
    cpSync(fixture(`rules/${rule}/${example}`), join(cwd, "plan.mdx"));

    const words = [...args, "plan.mdx"];
    const cli = join(checkout, "dist/cli.js");
    const run = spawnSync(process.execPath, [cli, ...words], { cwd, env, encoding: "utf8" });
    const output = (run.stdout + run.stderr).trimEnd();
    return { command: `plandiff ${words.join(" ")}`, output, status: run.status, expected };
  } finally {
    rmSync(cwd, { recursive: true, force: true });
  }
}
