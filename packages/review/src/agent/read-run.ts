import { errorReason, type ProgramOutput } from "@plandiff/system";
import type { z } from "zod";
import type { AgentName } from "../protocol.ts";
import { lastWords } from "./agent-text.ts";
import { checkAnswer } from "./answer-schema.ts";
import type { Reply } from "./dialect.ts";
import type { FailedRun } from "./support-record.ts";

/** The most that an agent may print on each of its outputs. */
export const maxOutputBytes = 16 * 2 ** 20;

/** A checked answer, or how the run failed. */
export type Verdict<Value> = { value: Value } | { state: FailedRun["state"]; reason: string };

/** Says what came of a run. */
export function readRun<Value>(
  run: ProgramOutput,
  reply: Reply,
  { name, schema, timeoutMs }: { name: AgentName; schema: z.ZodType<Value>; timeoutMs: number },
): Verdict<Value> {
  const state = run.ending;
  switch (state) {
    case "cancelled":
      return { state, reason: `${name} was stopped` };
    case "not-started":
      return { state, reason: `cannot run ${name}: ${errorReason(run.error)}` };
    case "too-much-output":
      return { state, reason: `${name} wrote over ${maxOutputBytes / 2 ** 20} MiB` };
    case "timed-out":
      return {
        state,
        reason: `${name} timed out after ${timeoutMs / 1000} s. Raise --agent-timeout to wait longer.`,
      };
  }
  if (run.exitCode !== 0 || reply.error !== undefined) {
    const how = run.signal ?? (run.exitCode ? `exit code ${run.exitCode}` : undefined);
    const said = lastWords(reply.error || run.stderr.toString());
    const reason = `${name} failed${how ? ` with ${how}` : ""}${said && `: ${said}`}`;
    return { state: "failed", reason };
  }
  if (reply.answer === undefined) {
    return { state: "invalid-answer", reason: `${name} gave no answer that could be read` };
  }
  const checked = checkAnswer(schema, reply.answer);
  if (checked.success) return { value: checked.data };
  const [issue] = checked.error.issues;
  const fault = lastWords([issue?.path.join("."), issue?.message].filter(Boolean).join(": "));
  return { state: "invalid-answer", reason: `${name} gave an answer of the wrong form (${fault})` };
}
