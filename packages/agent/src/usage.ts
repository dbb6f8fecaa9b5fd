/** The tokens that some calls used, as the agent's provider counts them. */
export interface Usage extends Record<(typeof counts)[number], number> {
  calls: number;
  /** Whether the provider reported all of the counts, some of them, or none. */
  status: "complete" | "partial" | "unavailable";
}

/** Usage by purpose, and in total. */
export type UsageReport = Record<Call["purpose"] | "combined", Usage>;

/** The counts that a provider reported for one call. */
export type TokenCounts = Partial<Pick<Usage, (typeof counts)[number]>>;

/** A finished call, whether or not it succeeded. */
export interface Call {
  purpose: "agentNotes" | "reviewChat";
  tokens: TokenCounts;
}

const counts = ["inputTokens", "outputTokens", "cacheReadTokens", "cacheWriteTokens"] as const;

/** Adds up some calls. */
export function reportUsage(calls: readonly Call[] = []): UsageReport {
  return {
    agentNotes: addUp(calls.filter(({ purpose }) => purpose === "agentNotes")),
    reviewChat: addUp(calls.filter(({ purpose }) => purpose === "reviewChat")),
    combined: addUp(calls),
  };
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
