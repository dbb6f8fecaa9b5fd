import { stripVTControlCharacters } from "node:util";
import { revealHidden } from "@plandiff/core";
import { errorReason, type ProgramOutput } from "@plandiff/system";
import type { z } from "zod";
import { checkAnswer } from "./answer-schema.ts";
import type { AgentName, Reply } from "./providers/provider.ts";
import { truncate } from "./truncate.ts";

/** The most that an agent may print on each of its outputs. */
export const maxOutputBytes = 16 * 2 ** 20;

/** The ways in which a call can fail. */
export type FailureState = Exclude<ProgramOutput["ending"], "exited"> | "failed" | "invalid-answer";

/** Returns an agent's answer if it fits the schema, or else how the call failed. */
export function checkReply<Value>(
  run: ProgramOutput,
  reply: Reply,
  { name, schema, timeoutMs }: { name: AgentName; schema: z.ZodType<Value>; timeoutMs: number },
): { value: Value } | { state: FailureState; reason: string } {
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
    const detail = errorLine(reply.error || run.stderr.toString());
    const reason = `${name} failed${how ? ` with ${how}` : ""}${detail && `: ${detail}`}`;
    return { state: "failed", reason };
  }
  if (reply.answer === undefined) {
    return { state: "invalid-answer", reason: `${name} gave no answer that could be read` };
  }
  const checked = checkAnswer(schema, reply.answer);
  if (checked.success) return { value: checked.data };
  const [issue] = checked.error.issues;
  const problem = errorLine([issue?.path.join("."), issue?.message].filter(Boolean).join(": "));
  return {
    state: "invalid-answer",
    reason: `${name} gave an answer of the wrong form (${problem})`,
  };
}

/** Picks the line of some output that best explains a failure, and makes it safe to show. */
function errorLine(text: string): string {
  const lines = stripVTControlCharacters(text.trimEnd().slice(-4000))
    .split(/[\r\n]+/)
    .map((line) => line.trim())
    .filter(Boolean);
  // An argument parser prints its error first, followed by advice on getting help.
  const line = lines.findLast((each) => /^error\b/i.test(each)) ?? lines.at(-1) ?? "";
  return truncate(revealHidden(line), 300);
}
