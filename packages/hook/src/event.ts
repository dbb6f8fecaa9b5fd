import { UsageError } from "@plandiff/system";

/** The fields that plandiff reads of an event from Claude Code or Codex. */
export interface HookEvent {
  name: string;
  cwd: string;
  session?: string;
  isPlanMode: boolean;
  tool?: string;
  input: Record<string, unknown>;
  response: Record<string, unknown>;
  /** Only Codex sends this. */
  turn?: string;
  lastMessage?: string;
  transcript?: string;
}

/** Reads an event. This runs after every write of an agent's, so it loads no schema library. */
export function parseEvent(json: string): HookEvent {
  let fields: Record<string, unknown>;
  try {
    fields = asObject(JSON.parse(json));
  } catch {
    throw new UsageError("standard input is not JSON. A coding agent runs this command.");
  }
  return {
    name: asText(fields.hook_event_name) ?? "",
    cwd: asText(fields.cwd) ?? process.cwd(),
    session: asText(fields.session_id),
    isPlanMode: fields.permission_mode === "plan",
    tool: asText(fields.tool_name),
    input: asObject(fields.tool_input),
    response: asObject(fields.tool_response),
    turn: asText(fields.turn_id),
    lastMessage: asText(fields.last_assistant_message),
    transcript: asText(fields.transcript_path),
  };
}

/** A string that is not blank. Any other value is treated as absent. */
export function asText(value: unknown): string | undefined {
  return typeof value === "string" && value.trim() !== "" ? value : undefined;
}

/** An object's fields. Any other value has none. */
export function asObject(value: unknown): Record<string, unknown> {
  return typeof value === "object" && value !== null ? (value as Record<string, unknown>) : {};
}
