const maxRetries = 3;
const maxTotalMs = 30_000;

/** How long to wait after a rate limit, given the earlier waits. `undefined` means give up. */
export function nextWait(
  waits: readonly number[],
  { retryAfterMs, backOff = 2 }: { retryAfterMs?: number; backOff?: number },
): number | undefined {
  const wait = retryAfterMs ?? 1000 * backOff ** waits.length;
  const total = waits.reduce((sum, earlier) => sum + earlier, wait);
  return waits.length < maxRetries && total <= maxTotalMs ? wait : undefined;
}
