import type { Thread } from "../../protocol.ts";

/** Whether a thread waits for its last answer. */
export function isAnswering({ turns }: Thread): boolean {
  return turns.at(-1)?.status === "answering";
}

/** The file that a thread is about, or `undefined` if it is about the whole review. */
export function pathOf({ scope }: Thread): string | undefined {
  return scope.type === "file" ? scope.path : undefined;
}
