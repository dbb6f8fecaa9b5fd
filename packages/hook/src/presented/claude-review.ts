import { stat } from "node:fs/promises";
import { asText, type HookEvent } from "../event.ts";
import { readClaudePlan, wasAnsweredSince } from "./claude-plan.ts";
import { describeApproval } from "./describe-approval.ts";
import { sessionOf, toKeptText } from "./kept-plan.ts";
import { type Outcome, reviewPresented, type WaitForVerdict } from "./review-presented.ts";
import { endWaiting } from "./waiting.ts";

const answered = "The plan was answered in Claude Code.";
const rewritten = "The plan's file has changed since it was presented.";

/** Has Claude Code's plan reviewed for as long as it is the one that Claude Code is asking about. */
export async function reviewClaudePlan(
  event: HookEvent,
  wait: WaitForVerdict,
): Promise<Outcome & { text?: string }> {
  const text = await readClaudePlan(event);
  if (text === undefined) return { type: "undecided" };
  const isRewritten = async (): Promise<boolean> =>
    toKeptText((await readClaudePlan(event)) ?? "") !== toKeptText(text);
  const isAnswered = watchForAnswer(event);
  const whyOver = async (): Promise<string | undefined> => {
    if (await isAnswered()) return answered;
    return (await isRewritten()) ? rewritten : undefined;
  };
  const outcome = await reviewPresented({ text, whyOver }, await sessionOf(event), wait);
  if (outcome.type === "approved" && (await isRewritten())) {
    return {
      type: "sent-back",
      message: `${rewritten} Present it again. Do not implement it yet.`,
    };
  }
  return { ...outcome, text };
}

/** Ends a review that still waits, and gives the approval of the plan that Claude Code goes on with. */
export async function leavePlanMode(event: HookEvent): Promise<string | undefined> {
  const session = await sessionOf(event);
  await endWaiting(session.path, answered);
  const [text, told] = [await readClaudePlan(event), asText(event.response.plan)];
  if (text === undefined) return undefined;
  // The agent is told one text and may read the other, so both need the approval.
  if (told !== undefined && told !== text && !(await describeApproval(told, session))) {
    return undefined;
  }
  return describeApproval(text, session);
}

/** A transcript can be long, so it is read only when it has grown. */
function watchForAnswer({ transcript }: HookEvent): () => Promise<boolean> {
  const start = Date.now();
  let seen: number | undefined;
  return async () => {
    if (transcript === undefined) return false;
    const size = (await stat(transcript).catch(() => undefined))?.size;
    if (size === seen) return false;
    seen = size;
    return wasAnsweredSince(transcript, start);
  };
}
