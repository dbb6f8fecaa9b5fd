import { z } from "zod";
import type { TokenCounts } from "../usage.ts";

/** The command of a supported coding agent. */
export type AgentName = "claude" | "codex";

/** What an agent's command line depends on. */
export interface Invocation {
  fast: boolean;
  /** Whether `cwd` is the checkout, which the agent may read. If not, it gets no tools. */
  canRead: boolean;
  cwd: string;
  /** Those of the user's settings that must be repeated, because their file is ignored. */
  overrides: readonly string[];
  /** The answer's JSON Schema, as text and as a file. */
  schema: { json: string; path: string };
}

/** An agent's output, parsed but not yet validated. */
export interface Reply {
  answer?: unknown;
  /** The agent's own error message. */
  error?: string;
  tokens: TokenCounts;
}

/** How to call one agent's command and read its output. The prompt goes to its standard input. */
export interface Provider {
  args(invocation: Invocation): string[];
  env?: NodeJS.ProcessEnv;
  read(stdout: string): Reply;
}

/** A count of tokens. Any other value is treated as absent. */
export const optionalCount = z.int().nonnegative().optional().catch(undefined);

/** A string. Any other value is treated as absent. */
export const optionalText = z.string().optional().catch(undefined);

/** Parses JSON, and returns `undefined` if it is invalid. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** Parses the JSON in a model's message, which may be wrapped in a code fence. */
export function parseMessage(text: string | undefined): unknown {
  return parseJson(text?.trim().replace(/^```(?:json)?\n(.*)```$/s, "$1") ?? "");
}
