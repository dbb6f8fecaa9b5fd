import { spawn } from "node:child_process";
import { mkdir, mkdtemp, realpath, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { onTestFinished } from "vitest";

/** The built command. `npm run build` makes it. */
export const cliPath = fileURLToPath(new URL("../../dist/cli.js", import.meta.url));

/** The URL of the built rules page. */
export const rulesPage = new URL("../../dist/rules.html", import.meta.url).href;

/** Where a command runs, its standard input, and changes to its environment. */
export interface RunOptions {
  cwd?: string;
  input?: string | Uint8Array;
  env?: NodeJS.ProcessEnv;
}

/** Keeps the test runner's colour settings from the command. */
export const noColorSettings = { FORCE_COLOR: undefined, NO_COLOR: undefined };

/** Runs the built `plandiff` in a process of its own. `runInProcess` is much cheaper. */
export async function runCli(args: string[], { cwd, input, env }: RunOptions = {}) {
  const child = spawn(process.execPath, [cliPath, ...args], {
    cwd,
    env: { ...process.env, ...noColorSettings, NODE_ENV: undefined, ...env },
  });
  // The command may exit without reading all of its input.
  child.stdin.on("error", () => {}).end(input);
  const [code, stdout, stderr] = await Promise.all([
    new Promise<number | null>((resolve, reject) => child.on("close", resolve).on("error", reject)),
    text(child.stdout),
    text(child.stderr),
  ]);
  return { code, stdout, stderr };
}

/** Is read now, because a command in this process may have a TMPDIR of its own. */
const temp = tmpdir();

/** Makes a folder that holds the given files and is removed when the current test ends. */
export async function tempFolder(files: Record<string, string | Uint8Array> = {}) {
  const folder = await realpath(await mkdtemp(join(temp, "plandiff-")));
  onTestFinished(() => rm(folder, { recursive: true, force: true }));
  for (const [name, content] of Object.entries(files)) {
    await mkdir(dirname(join(folder, name)), { recursive: true });
    await writeFile(join(folder, name), content);
  }
  return folder;
}
