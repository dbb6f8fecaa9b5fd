/** Longer than two refreshes of a local change, so a file that is being typed in is never due. */
const debounceMs = 5000;
/** The delays before the second and the third attempt. There is no fourth. */
const retryDelaysMs = [60_000, 300_000];

/** Decides when to ask for the note on each hash. */
export class Schedule {
  #slots?: Map<string, { dueAt: number; failures: string[] }>;

  /** Sets the hashes of the current change. Those of the very first change are due at once. */
  setHashes(hashes: readonly string[]): void {
    const slots = this.#slots;
    const dueAt = slots ? performance.now() + debounceMs : 0;
    this.#slots = new Map(
      hashes.map((hash) => [hash, slots?.get(hash) ?? { dueAt, failures: [] }]),
    );
  }

  isDue(hash: string): boolean {
    return (this.#slots?.get(hash)?.dueAt ?? Infinity) <= performance.now();
  }

  recordFailure(hash: string, reason: string): void {
    const slot = this.#slots?.get(hash);
    if (!slot) return;
    slot.dueAt = performance.now() + (retryDelaysMs[slot.failures.length] ?? Infinity);
    slot.failures.push(reason);
  }

  lastFailure(hash: string): string | undefined {
    return this.#slots?.get(hash)?.failures.at(-1);
  }
}
