import { execFileSync, spawnSync } from "node:child_process";
import { cpSync, existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { devNull, tmpdir } from "node:os";
import { join } from "node:path";

/** A rule's `command.json`. */
interface Command {
  args: string[];
  /** The folder of `fixtures/queue` that is the working tree. `before` is the last commit. */
  code: "before" | "after";
  /** The last commit has the plan too: `bad.base.mdx` for `bad.mdx` if there is one, else the same. */
  isCommitted?: boolean;
  /** Where the bad example's problem is, and its severity. */
  expected: string;
}

const env = { PATH: process.env.PATH, GIT_CONFIG_SYSTEM: devNull, NO_COLOR: "1" };

/** Makes `cwd` the repository for an example of a rule that needs code, and gives its command. */
export function setUpExample(
  checkout: string,
  rule: string,
  example: string,
  cwd: string,
): { words: string[]; expected: string } {
  const fixture = (path: string): string => join(checkout, "fixtures", path);
  const { args, code, isCommitted, expected }: Command = JSON.parse(
    readFileSync(fixture(`rules/${rule}/command.json`), "utf8"),
  );
  const git = (...words: string[]): void =>
    void execFileSync("git", words, { cwd, env, stdio: "pipe" });
  cpSync(fixture("queue/before"), cwd, { recursive: true });
  const plan = fixture(`rules/${rule}/${example}`);
  const base = plan.replace(/\.mdx$/, ".base.mdx");
  if (isCommitted) cpSync(existsSync(base) ? base : plan, join(cwd, "plan.mdx"));
  git("init");
  git("add", ".");
  git("-c", "user.name=plandiff", "-c", "user.email=", "commit", "-m", "Before");
  cpSync(fixture(`queue/${code}`), cwd, { recursive: true });
  cpSync(plan, join(cwd, "plan.mdx"));
  const review = plan.replace(/\.mdx$/, ".review.json");
  if (existsSync(review)) cpSync(review, join(cwd, "plan.review.json"));
  return { words: [...args, "plan.mdx"], expected };
}

/** Runs the built command on such an example, in a repository of its own. */
export function runOnCode(
  checkout: string,
  rule: string,
  example: string,
): { command: string; output: string; status: number | null; expected: string } {
  const cwd = mkdtempSync(join(tmpdir(), "plandiff-"));
  try {
    const { words, expected } = setUpExample(checkout, rule, example, cwd);
    const cli = join(checkout, "dist/cli.js");
    const run = spawnSync(process.execPath, [cli, ...words], { cwd, env, encoding: "utf8" });
    const output = (run.stdout + run.stderr).trimEnd();
    return { command: `plandiff ${words.join(" ")}`, output, status: run.status, expected };
  } finally {
    rmSync(cwd, { recursive: true, force: true });
  }
}
