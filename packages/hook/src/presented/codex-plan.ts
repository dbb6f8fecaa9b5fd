import { open } from "node:fs/promises";
import { asObject, asText, type HookEvent } from "../event.ts";
import type { Presented } from "./review-presented.ts";

const planBlock = /^[ \t]*<proposed_plan>(.*)<\/proposed_plan>[ \t]*$/ms;

/**
 * The plan that Codex presented in the turn that is ending, if any. In plan mode Codex takes the
 * plan out of its last message, and does not report that mode, so only the transcript tells.
 */
export async function findCodexPlan(event: HookEvent): Promise<Presented | undefined> {
  const { lastMessage = "", transcript, turn } = event;
  const text = asText(planBlock.exec(lastMessage)?.[1]);
  if (text !== undefined) return { text };
  if (transcript === undefined || turn === undefined) return undefined;

  let latest: Presented | undefined;
  let count = 0;
  for await (const line of (await open(transcript)).readLines()) {
    const text = line.includes('"Plan"') ? planIn(line, turn) : undefined;
    if (text !== undefined) latest = { text, id: `${turn}:${++count}` };
  }
  return latest;
}

function planIn(line: string, turn: string): string | undefined {
  try {
    const payload = asObject(JSON.parse(line).payload);
    const item = asObject(payload.item);
    const isPlan = payload.type === "item_completed" && item.type === "Plan";
    return isPlan && payload.turn_id === turn ? asText(item.text) : undefined;
  } catch {
    // Codex may still be writing the last line.
    return undefined;
  }
}
