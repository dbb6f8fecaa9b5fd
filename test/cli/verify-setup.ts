import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, realpathSync, renameSync, statSync, writeFileSync } from "node:fs";
import { devNull, tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { tempFolder } from "./run-cli.ts";
import { runInProcess } from "./run-in-process.ts";

const isolated = { GIT_CONFIG_GLOBAL: devNull, GIT_CONFIG_NOSYSTEM: "1" };
const unfinished = join(tmpdir(), `plandiff-unfinished-${process.pid}`);

/** A file before and after the change that `planFor` shows by default. */
export const [before, after] = ["one\ntwo\nthree\n", "one\n2\nthree\n"];

/** A plan with one diff. */
export function planFor(file: string, diff = "@@ -1,3 +1,3 @@\n one\n-two\n+2\n three\n") {
  return `<CodeDiff file="${file}">\n\n\`\`\`diff\n${diff}\`\`\`\n\n</CodeDiff>\n\n`;
}

/** Runs git, unaffected by the machine's configuration. */
export function git(cwd: string, args: string[], input?: string | Buffer) {
  const settings = ["-c", "user.name=Dev", "-c", "user.email=dev@example.com"];
  const env = { PATH: process.env.PATH, ...isolated };
  return execFileSync("git", [...settings, ...args], { cwd, env, input, stdio: "pipe" }).toString();
}

/** Commits all that is in the working tree. */
export function commit(cwd: string) {
  git(cwd, ["add", "-A"]);
  git(cwd, ["commit", "--allow-empty", "-m", "Change"]);
}

/** Writes files into a folder, each in one step, so that a review never meets half a file. */
export function write(cwd: string, files: Record<string, string | Uint8Array>) {
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(cwd, name)), { recursive: true });
    const path = existsSync(join(cwd, name)) ? realpathSync(join(cwd, name)) : join(cwd, name);
    writeFileSync(unfinished, content, { mode: statSync(path, { throwIfNoEntry: false })?.mode });
    renameSync(unfinished, path);
  }
}

/** A repository with one commit, tagged `base`. */
export async function tempRepository(files: Record<string, string | Uint8Array>) {
  const cwd = await tempFolder(files);
  git(cwd, ["init"]);
  commit(cwd);
  git(cwd, ["tag", "base"]);
  return cwd;
}

/** Runs `verify` for its JSON report, with each state and each problem's rule picked out. */
export async function verify(cwd: string, args: string[] = [], env: NodeJS.ProcessEnv = {}) {
  const { code, stdout, stderr } = await runInProcess(["verify", "--format", "json", ...args], {
    cwd,
    env: { ...isolated, ...env },
  });
  const report = stdout ? JSON.parse(stdout) : { results: [], problems: [] };
  const states = report.results.map(({ state }) => state);
  return { code, stderr, report, states, rules: report.problems.map(({ rule }) => rule) };
}
