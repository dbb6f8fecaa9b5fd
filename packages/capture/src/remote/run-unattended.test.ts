import { expect, test } from "vitest";
import { runUnattended } from "./run-unattended.ts";

const hangs = ["-c", "sleep 600 & wait"];

test("a timeout ends a program whose helper still holds its output", async () => {
  const run = runUnattended("sh", hangs, { folder: ".", timeoutMs: 100 });
  await expect(run).rejects.toMatchObject({ code: "timeout" });
});

test("so does a signal, with its own reason", async () => {
  const signal = AbortSignal.timeout(100);
  const run = runUnattended("sh", hangs, { folder: ".", timeoutMs: 600_000, signal });
  await expect(run).rejects.toMatchObject({ name: "TimeoutError" });
});
