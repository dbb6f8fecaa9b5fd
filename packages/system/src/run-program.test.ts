import { expect, test } from "vitest";
import { runProgram } from "./run-program.ts";

const sh = (script: string, options = {}) =>
  runProgram("sh", ["-c", script], { maxBytes: 2 ** 20, ...options });

test("passes the input, and gives both outputs and the exit code", async () => {
  const run = await sh("cat; echo oops >&2; exit 3", { input: "hello" });
  expect(run).toMatchObject({ ending: "exited", exitCode: 3 });
  expect([`${run.stdout}`, `${run.stderr}`]).toEqual(["hello", "oops\n"]);
});

test("waits for output that a child writes after the program has exited", async () => {
  expect(`${(await sh("(sleep 0.5; echo late) &")).stdout}`).toBe("late\n");
});

test.each([
  ["timed-out", "exec sleep 600", { timeoutMs: 20 }],
  ["cancelled", "exec sleep 600", { signal: AbortSignal.abort() }],
  ["too-much-output", "exec yes", {}],
  ["too-much-output", "exec yes >&2", {}],
  ["exited", "sleep 600 &", { detached: true, orphans: "kill" }],
  ["not-started", "\0", {}],
  ["not-started", "true", { cwd: "no-such-folder" }],
])("ends as %s: %j", async (ending, script, options) => {
  expect((await sh(script, options)).ending).toBe(ending);
});
