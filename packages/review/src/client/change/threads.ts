import type { Thread, Turn } from "../../protocol.ts";

/** Whether a thread waits for its last answer. */
export function isAnswering({ turns }: Thread): boolean {
  return turns.at(-1)?.status === "answering";
}

/** A thread as it is shown while the server is out of reach. */
export function withoutAnswering(thread: Thread): Thread {
  const error = "the page has lost its connection to the server.";
  const turns = thread.turns.map(
    (turn): Turn => (turn.status === "answering" ? { ...turn, status: "failed", error } : turn),
  );
  return { ...thread, turns };
}

/** The file that a thread is about, or `undefined` if it is about the whole review. */
export function pathOf({ scope }: Thread): string | undefined {
  return scope.type === "file" ? scope.path : undefined;
}
