import { randomUUID } from "node:crypto";
import { createRequire } from "node:module";
import { type ProgramOutput, writeAtomically } from "@plandiff/system";
import type { FailureState } from "./check-reply.ts";
import type { AgentName } from "./providers/provider.ts";

interface FailedCall {
  name: AgentName;
  /** What the agent printed for `--version`. */
  version: string;
  state: FailureState;
  run: ProgramOutput;
  prompt: string;
  timings: { startedAt: Date; durationMs: number; timeoutMs: number };
}

/** Records a failed call. The record is safe to share: it has only numbers and fixed words. */
export async function writeSupportRecord(path: string, failure: FailedCall): Promise<void> {
  const { name, version, state, run, prompt, timings } = failure;
  const record = {
    schemaVersion: 1,
    runId: randomUUID(),
    versions: {
      plandiff: createRequire(import.meta.url)("plandiff/package.json").version,
      node: process.versions.node,
      [name]: /\b\d{1,5}\.\d{1,5}\.\d{1,5}\b/.exec(version)?.[0] ?? null,
    },
    timings,
    bytes: {
      stdin: Buffer.byteLength(prompt),
      stdout: run.stdout.length,
      stderr: run.stderr.length,
    },
    exit: { state, code: run.exitCode ?? null, signal: run.signal ?? null },
  };
  await writeAtomically(path, `${JSON.stringify(record, undefined, 2)}\n`);
}
