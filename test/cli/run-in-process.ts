import { AsyncLocalStorage } from "node:async_hooks";
import { resolve } from "node:path";
import { PassThrough, Readable } from "node:stream";
import { text } from "node:stream/consumers";
import { runProgram } from "../../packages/cli/src/program.ts";
import type { ServerControl } from "../../packages/cli/src/server-control.ts";
import { noColorSettings, type RunOptions } from "./run-cli.ts";

/** Each command has standard streams of its own, and the test keeps the process's. */
const ownStreams = new AsyncLocalStorage<object>();
for (const name of ["stdin", "stdout", "stderr"]) {
  const real = Object.getOwnPropertyDescriptor(process, name);
  const get = () => ownStreams.getStore()?.[name] ?? real.get.call(process);
  Object.defineProperty(process, name, { ...real, get });
}

/**
 * Runs `plandiff` from its source inside the test's process, and gives what `runCli` would.
 *
 * Use `runCli` for signals and pipes, for a user's program that reads standard input, and for what
 * Node or a library reads as it loads, such as `NODE_OPTIONS`.
 */
export async function runInProcess(args: string[], options: RunOptions = {}) {
  const command = startInProcess(args, options);
  const [code, stdout, stderr] = await Promise.all([
    command.exited,
    text(command.stdout),
    text(command.stderr),
  ]);
  return { code, stdout, stderr };
}

/** Starts what `runInProcess` runs, and gives its output as it comes. */
export function startInProcess(
  args: string[],
  { cwd = ".", input = "", env }: RunOptions,
  control?: ServerControl,
) {
  const giveBack = borrowProcess(resolve(cwd), { ...noColorSettings, ...env });
  const [stdout, stderr] = [new PassThrough(), new PassThrough()];
  const stdin = Readable.from([Buffer.from(input)]);
  const exited = ownStreams.run({ stdin, stdout, stderr }, async () => {
    try {
      await runProgram(args, control);
      return process.exitCode ?? 0;
    } finally {
      process.exitCode = undefined;
      giveBack();
      stdout.end();
      stderr.end();
    }
  });
  return { stdout, stderr, exited };
}

const borrowers = new Set<{ cwd: string; env: NodeJS.ProcessEnv }>();
let own: { cwd: string; env: NodeJS.ProcessEnv };

/** Sets the process's folder and environment, which commands that run at once have to share. */
function borrowProcess(cwd: string, env: NodeJS.ProcessEnv) {
  if (borrowers.size === 0) own = { cwd: process.cwd(), env: { ...process.env } };
  if ([...borrowers].some((other) => other.cwd !== cwd)) {
    throw new Error("A command is running in another folder. Use runCli or spawnReview for one.");
  }
  const updateEnv = () =>
    replaceEnv(Object.assign({}, own.env, ...[...borrowers].map((each) => each.env)));
  const borrower = { cwd, env };
  process.chdir(cwd);
  borrowers.add(borrower);
  updateEnv();
  return () => {
    borrowers.delete(borrower);
    updateEnv();
    if (borrowers.size === 0) process.chdir(own.cwd);
  };
}

/** Edits `process.env` in place, since Node itself would not see a new object. */
function replaceEnv(env: NodeJS.ProcessEnv) {
  for (const name of Object.keys({ ...process.env, ...env })) {
    if (env[name] === undefined) delete process.env[name];
    else process.env[name] = env[name];
  }
}
