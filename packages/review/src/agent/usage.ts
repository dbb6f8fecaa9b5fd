import type { Usage, UsageReport } from "../protocol.ts";

/** What a call to an agent is for. */
export type Purpose = Exclude<keyof UsageReport, "combined">;

/** One call's counts, as its provider gave them. A count that it did not give is absent. */
export type TokenCounts = Partial<Omit<Usage, "calls" | "status">>;

/** A call that has ended, however it did. */
export interface Call {
  purpose: Purpose;
  tokens: TokenCounts;
}

const counts = ["inputTokens", "outputTokens", "cacheReadTokens", "cacheWriteTokens"] as const;

/** Adds up some calls. */
export function reportUsage(calls: readonly Call[]): UsageReport {
  return {
    agentNotes: addUp(calls.filter(({ purpose }) => purpose === "agentNotes")),
    reviewChat: addUp(calls.filter(({ purpose }) => purpose === "reviewChat")),
    combined: addUp(calls),
  };
}

/** The usage of a review that has called no agent. */
export function noUsage(): UsageReport {
  return reportUsage([]);
}

function addUp(calls: readonly Call[]): Usage {
  const sum = (count: keyof TokenCounts): number =>
    calls.reduce((total, { tokens }) => total + (tokens[count] ?? 0), 0);
  const given = calls.flatMap(({ tokens }) => counts.map((count) => tokens[count] !== undefined));
  return {
    calls: calls.length,
    inputTokens: sum("inputTokens"),
    outputTokens: sum("outputTokens"),
    cacheReadTokens: sum("cacheReadTokens"),
    cacheWriteTokens: sum("cacheWriteTokens"),
    status: given.every(Boolean) ? "complete" : given.some(Boolean) ? "partial" : "unavailable",
  };
}
