import { plural } from "./wording.ts";

/** How one block stands against the code, for a built plan to show. */
export interface BlockMark {
  /** The line of the block's opening tag, or of a list's entry. */
  line: number;
  type: "diff" | "snippet" | "file";
  state: "pending" | "applied" | "conflict" | "skipped";
  /** The code leaves room for another reading, such as a second place where the diff fits. */
  guessed?: boolean;
}

/** What a plan was compared with, and how its blocks stand. */
export interface PlanVerification {
  /** The commit that was read or is checked out. A folder outside git has none. */
  commit?: string;
  /** The plan's files that differ between that commit and the working tree that was read. */
  uncommitted: string[];
  results: BlockMark[];
}

const stateNames = {
  conflict: "Conflict",
  pending: "Pending",
  applied: "Applied",
  skipped: "Skipped",
} as const;

/** A block's state as a short label. */
export function describeMark({ type, state, guessed }: BlockMark): string {
  if (type === "snippet" && state === "applied") return "Matches";
  return guessed ? `Probably ${state}` : stateNames[state];
}

/** Counts the states of the diffs, and of whatever else is in conflict: `1 conflict, 2 applied`. */
function describeStates({ results }: PlanVerification): string {
  const counted = results.filter(({ type, state }) => type === "diff" || state === "conflict");
  const counts = Object.keys(stateNames).flatMap((state) => {
    const { length } = counted.filter((result) => result.state === state);
    if (length === 0) return [];
    return state === "conflict" ? plural(length, state) : `${length} ${state}`;
  });
  const guesses = counted.filter(({ guessed }) => guessed).length;
  return `${counts.join(", ") || "no diffs"}${guesses > 0 ? ` (${guesses} not certain)` : ""}`;
}

/** A sentence that names the code that a plan was compared with, and gives the result. */
export function describeVerification(verification: PlanVerification): string {
  return `Compared with ${describeCode(verification)}: ${describeStates(verification)}.`;
}

function describeCode({ commit, uncommitted }: PlanVerification): string {
  if (commit === undefined) return "files that are in no commit";
  const name = `commit ${commit.slice(0, 12)}`;
  if (uncommitted.length === 0) return name;
  return `a working tree that differs from ${name} in ${uncommitted.length} of the plan's files`;
}
