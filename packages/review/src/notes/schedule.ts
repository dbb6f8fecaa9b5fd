/** Longer than two refreshes of a local change, so that a file being typed in never qualifies. */
const quietMs = 5000;
/** The waits before a second and a third try. There is no fourth. */
const retryMs = [60_000, 300_000];

/** Decides when the note for a hash may be asked for. */
export interface Schedule {
  /** Takes in the hashes of a change. Those of the first change are due at once. */
  follow(hashes: readonly string[]): void;
  isDue(hash: string): boolean;
  fail(hash: string, reason: string): void;
  /** Why the last try failed. */
  failure(hash: string): string | undefined;
}

interface Slot {
  dueAt: number;
  failures: string[];
}

/** A schedule that has seen no change yet. */
export function createSchedule(): Schedule {
  let slots: Map<string, Slot> | undefined;
  return {
    follow(hashes) {
      const dueAt = slots ? performance.now() + quietMs : 0;
      slots = new Map(hashes.map((hash) => [hash, slots?.get(hash) ?? { dueAt, failures: [] }]));
    },
    isDue: (hash) => (slots?.get(hash)?.dueAt ?? Infinity) <= performance.now(),
    fail(hash, reason) {
      const slot = slots?.get(hash);
      if (!slot) return;
      slot.dueAt = performance.now() + (retryMs[slot.failures.length] ?? Infinity);
      slot.failures.push(reason);
    },
    failure: (hash) => slots?.get(hash)?.failures.at(-1),
  };
}
