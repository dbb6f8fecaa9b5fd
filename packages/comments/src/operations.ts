import { UsageError } from "@plandiff/system/viewer";
import type { Operation } from "./operation-schema.ts";
import { replacedByNext } from "./replacing.ts";
import type { Anchor, Comment, ReviewFile, Thread, Verdict } from "./review-file.ts";

/** An operation that the review as it is now does not allow. */
export class Refused extends UsageError {}

/** Who writes. */
export type Writer = Pick<Comment, "author" | "role">;

/** Makes one change to a review. */
export function applyOperation(review: ReviewFile, operation: Operation, writer: Writer): void {
  const { id } = operation;
  const time = now();
  const existing = review.threads
    .flatMap((each) => [each, ...each.replies])
    .find((each) => each.id === id);
  if (
    "text" in operation &&
    operation.text.trim() === "" &&
    !("suggestion" in operation && operation.suggestion)
  ) {
    throw new Refused("The comment is empty.");
  }
  switch (operation.type) {
    case "add": {
      if (existing) return;
      const { anchor, text, suggestion } = operation;
      if (suggestion) assertTakesSuggestion(anchor);
      review.threads.push({
        id,
        ...writer,
        time,
        text,
        anchor,
        suggestion,
        resolved: false,
        replies: [],
      });
      return;
    }
    case "reply": {
      if (existing) return;
      const thread = threadOf(review, operation.thread);
      thread.replies.push({ id, ...writer, time, text: operation.text });
      // Only open threads are delivered.
      thread.resolved = false;
      return;
    }
    case "edit":
      if (!existing) throw new Refused("That comment has been deleted.");
      if (operation.suggestion) {
        const thread = review.threads.find((each) => each === existing);
        assertTakesSuggestion(thread?.anchor);
        existing.suggestion = operation.suggestion;
      }
      Object.assign(existing, { text: operation.text, edited: time });
      return;
    case "delete":
      review.threads = review.threads.flatMap((thread) => without(thread, id));
      return;
    case "resolve": {
      const thread = threadOf(review, id);
      if (thread.resolved && !operation.resolved) thread.reopenings = (thread.reopenings ?? 0) + 1;
      thread.resolved = operation.resolved;
      thread.seenReplies = operation.resolved ? thread.replies.length : undefined;
    }
  }
}

/** Records a verdict, in place of the one that its reviewer gave before. */
export function addVerdict(
  { verdicts }: ReviewFile,
  given: Pick<
    Verdict,
    "id" | "verdict" | "author" | "base" | "comment" | "dismisses" | "text" | "shown"
  >,
): void {
  for (const id of given.dismisses ?? []) {
    if (given.verdict !== "approved")
      throw new Refused("Only an approval can dismiss a request for changes.");
    if (!verdicts.some((each) => each.id === id && each.verdict === "changes-requested"))
      throw new Refused(`There is no request for changes with the id ${id}.`);
  }
  verdicts.push({ ...given, time: now(), replaces: replacedByNext(verdicts, given.author) });
}

function assertTakesSuggestion(anchor: Anchor | undefined): void {
  if (anchor?.type === "lines" && anchor.side === "new") return;
  throw new Refused("A suggestion replaces added lines.");
}

/** The thread with an id. */
export function threadOf({ threads }: ReviewFile, id: string): Thread {
  const thread = threads.find((each) => each.id === id);
  if (thread) return thread;
  throw new Refused(`There is no thread ${id}. It may have been deleted.`);
}

/** Deleting a thread's first comment must not take its replies along, so it only loses its text. */
function without(thread: Thread, id: string): Thread[] {
  const replies = thread.replies.filter((reply) => reply.id !== id);
  const rest = thread.id === id ? { ...thread, text: "", suggestion: undefined } : thread;
  return rest.text === "" && !rest.suggestion && replies.length === 0 ? [] : [{ ...rest, replies }];
}

/** The time, to the second. */
function now(): string {
  return new Date().toISOString().replace(/\.\d+/, "");
}
