import { type HookEvent, parseEvent } from "./event.ts";
import { findCodexPlan } from "./presented/codex-plan.ts";
import type { WaitForVerdict } from "./presented/review-presented.ts";
import { readWrittenFiles } from "./written-files.ts";

/** The JSON that a hook prints. With none, the agent goes on as if there were no hook. */
type Answer = object | undefined;

/** Answers one event of Claude Code's or Codex's. The parsers are loaded only if it has a plan. */
export async function answerHook(json: string, wait: WaitForVerdict): Promise<Answer> {
  const event = parseEvent(json);
  const isPresenting = event.tool === "ExitPlanMode";
  switch (event.name) {
    case "PostToolUse":
      return isPresenting ? afterApproval(event) : afterWrite(event);
    case "PermissionRequest":
      return isPresenting ? reviewForClaude(event, wait) : undefined;
    case "Stop":
      return reviewForCodex(event, wait);
    default:
      return undefined;
  }
}

async function afterWrite(event: HookEvent): Promise<Answer> {
  const files = await readWrittenFiles(event);
  if (files.length === 0) return undefined;
  const { checkWritten } = await import("./check-written.ts");
  const { message, hasErrors } = await checkWritten(files, event);
  return hasErrors ? { decision: "block", reason: message } : addContext(message);
}

async function reviewForClaude(event: HookEvent, wait: WaitForVerdict): Promise<Answer> {
  const { reviewClaudePlan } = await import("./presented/claude-review.ts");
  const outcome = await reviewClaudePlan(event, wait);
  if (outcome.type === "undecided") return warnPerson(outcome.warning);
  // Claude Code ignores an approval of a plan that does not repeat the tool's input, and goes on with
  // the text that is given there.
  const decision =
    outcome.type === "approved"
      ? { behavior: "allow", updatedInput: { ...event.input, plan: outcome.text } }
      : { behavior: "deny", message: outcome.message };
  return { hookSpecificOutput: { hookEventName: "PermissionRequest", decision } };
}

/** Claude Code's approval cannot carry a message, so the reviewer's remarks follow it. */
async function afterApproval(event: HookEvent): Promise<Answer> {
  const { leavePlanMode } = await import("./presented/claude-review.ts");
  return addContext(await leavePlanMode(event));
}

/** Codex asks the person itself before it implements a plan, so silence approves nothing. */
async function reviewForCodex(event: HookEvent, wait: WaitForVerdict): Promise<Answer> {
  const presented = await findCodexPlan(event);
  if (!presented) return undefined;
  const { reviewPresented } = await import("./presented/review-presented.ts");
  const { sessionOf } = await import("./presented/kept-plan.ts");
  const outcome = await reviewPresented(presented, await sessionOf(event), wait);
  if (outcome.type === "undecided") return warnPerson(outcome.warning);
  const reason = outcome.type === "approved" ? outcome.remarks : outcome.message;
  return reason ? { decision: "block", reason } : undefined;
}

function addContext(additionalContext: string | undefined): Answer {
  if (!additionalContext) return undefined;
  return { hookSpecificOutput: { hookEventName: "PostToolUse", additionalContext } };
}

function warnPerson(systemMessage: string | undefined): Answer {
  return systemMessage ? { systemMessage } : undefined;
}
