import { randomUUID } from "node:crypto";
import { type ProgramOutput, writeAtomically } from "@plandiff/system";
import type { AgentName } from "../protocol.ts";

/** A call that has failed. */
export interface FailedRun {
  agent: AgentName;
  /** What the agent printed for `--version`. */
  agentVersion: string;
  /** That of plandiff. */
  version: string;
  state: Exclude<ProgramOutput["ending"], "exited"> | "failed" | "invalid-answer";
  run: ProgramOutput;
  inputBytes: number;
  startedAt: Date;
  durationMs: number;
  timeoutMs: number;
}

/** Writes what is safe to share about a failed run: numbers, and words from fixed lists. */
export async function writeSupportRecord(path: string, failed: FailedRun): Promise<void> {
  const { run, startedAt, durationMs, timeoutMs } = failed;
  const record = {
    schemaVersion: 1,
    runId: randomUUID(),
    versions: {
      plandiff: failed.version,
      node: process.versions.node,
      [failed.agent]: /\b\d{1,5}\.\d{1,5}\.\d{1,5}\b/.exec(failed.agentVersion)?.[0] ?? null,
    },
    timings: { startedAt, durationMs, timeoutMs },
    bytes: { stdin: failed.inputBytes, stdout: run.stdout.length, stderr: run.stderr.length },
    exit: { state: failed.state, code: run.exitCode ?? null, signal: run.signal ?? null },
  };
  await writeAtomically(path, `${JSON.stringify(record, undefined, 2)}\n`);
}
