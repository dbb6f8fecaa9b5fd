import { PassThrough, Readable } from "node:stream";
import { text } from "node:stream/consumers";
import { vi } from "vitest";
import { runProgram } from "../../packages/cli/src/program.ts";
import { noColorSettings, type RunOptions } from "./run-cli.ts";

let running = false;

/**
 * Runs `plandiff` from its source inside the test's process, and gives what `runCli` would.
 *
 * The command borrows this process's folder, environment and streams, so only one can run at a
 * time. Use `runCli` for signals, pipes and servers, for a command that starts the user's program,
 * and for what Node or a library reads as it loads, such as `NODE_OPTIONS` and the home folder.
 */
export async function runInProcess(
  args: string[],
  { cwd = ".", input = "", env }: RunOptions = {},
) {
  if (running) throw new Error("Another command is still running in this process.");
  const saved = { cwd: process.cwd(), env: { ...process.env }, exitCode: process.exitCode };
  process.chdir(cwd);
  running = true;
  replaceEnv({ ...saved.env, ...noColorSettings, ...env });
  process.exitCode = 0;
  const [stdout, stderr] = [new PassThrough(), new PassThrough()];
  const printed = { stdout: text(stdout), stderr: text(stderr) };
  const streams = { stdin: Readable.from([Buffer.from(input)]), stdout, stderr };
  const spies = Object.entries(streams).map(([name, stream]) =>
    vi.spyOn(process, name, "get").mockReturnValue(stream),
  );
  try {
    await runProgram(args);
    stdout.end();
    stderr.end();
    return { code: process.exitCode, stdout: await printed.stdout, stderr: await printed.stderr };
  } finally {
    for (const spy of spies) spy.mockRestore();
    process.exitCode = saved.exitCode;
    replaceEnv(saved.env);
    process.chdir(saved.cwd);
    running = false;
  }
}

/** Edits `process.env` in place, since Node itself would not see a new object. */
function replaceEnv(env: NodeJS.ProcessEnv) {
  for (const name of Object.keys({ ...process.env, ...env })) {
    if (env[name] === undefined) delete process.env[name];
    else process.env[name] = env[name];
  }
}
