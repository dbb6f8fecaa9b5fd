import { resolve } from "node:path";
import { decodeText, readIfExists, UsageError } from "@plandiff/system";
import { asObject, asText, type HookEvent } from "../event.ts";

/** The text of Claude Code's plan. The event's copy can be older, so it counts only if there is no file. */
export async function readClaudePlan(event: HookEvent): Promise<string | undefined> {
  const { cwd, input, response } = event;
  const path = asText(input.planFilePath) ?? asText(response.filePath);
  const bytes = path === undefined ? undefined : await readIfExists(resolve(cwd, path));
  if (!bytes) return asText(response.plan) ?? asText(input.plan);
  const decoded = decodeText(bytes);
  if ("error" in decoded) throw new UsageError(`cannot read ${path}: ${decoded.error}`);
  return asText(decoded.text);
}

/**
 * Whether the transcript shows that Claude Code's own prompt for a plan was answered after a time.
 * No event tells of a refusal there.
 */
export async function wasAnsweredSince(transcript: string, time: number): Promise<boolean> {
  const calls = new Set<unknown>();
  for (const line of String((await readIfExists(transcript)) ?? "").split("\n")) {
    if (!line.includes('"ExitPlanMode"') && ![...calls].some((id) => line.includes(`"${id}"`)))
      continue;
    const { message, timestamp } = entryIn(line);
    for (const block of [asObject(message).content].flat().map(asObject)) {
      if (block.type === "tool_use" && block.name === "ExitPlanMode") calls.add(block.id);
      const isAnswer = block.type === "tool_result" && calls.has(block.tool_use_id);
      if (isAnswer && Date.parse(String(timestamp)) > time) return true;
    }
  }
  return false;
}

function entryIn(line: string): Record<string, unknown> {
  try {
    return asObject(JSON.parse(line));
  } catch {
    // Claude Code may still be writing the last line.
    return {};
  }
}
