import { z } from "zod";
import type { TokenCounts } from "./usage.ts";

/** What a command line is made from. */
export interface Invocation {
  fast: boolean;
  /** Whether `cwd` is the checkout, which the agent may read. If not, it gets no tools. */
  canRead: boolean;
  cwd: string;
  /** The answer's JSON Schema, and a file that holds it. */
  schema: { json: string; path: string };
}

/** What an agent's output says. None of it has been checked. */
export interface Reply {
  answer?: unknown;
  /** The agent's own words for a failure. */
  error?: string;
  tokens: TokenCounts;
}

/** How to call one agent's command, with the prompt on its standard input, and read its output. */
export interface Dialect {
  args(invocation: Invocation): string[];
  env?: NodeJS.ProcessEnv;
  read(stdout: string): Reply;
}

/** A count of tokens. Anything else is as good as none. */
export const tokenCount = z.int().nonnegative().optional().catch(undefined);

/** Some text. Anything else is as good as none. */
export const anyText = z.string().optional().catch(undefined);

/** The value of some JSON, or nothing if it is not JSON. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** The JSON in a model's message, which may have put it in a code fence. */
export function parseMessage(text: string | undefined): unknown {
  return parseJson(text?.trim().replace(/^```(?:json)?\n(.*)```$/s, "$1") ?? "");
}
