import type { CommentRequest, CommentsState, VerdictRequest } from "../../../comments/protocol.ts";

/**
 * Where a page's comments and verdicts are recorded. Each call gives the state that follows, with a
 * higher version. It rejects with a `Refusal` if trying again would not help.
 */
export interface Backend {
  apply(request: CommentRequest): Promise<CommentsState | undefined>;
  decide(request: VerdictRequest): Promise<CommentsState | undefined>;
  /** Writes a thread's suggestion into the plan. It is called only if the state has `canAccept`. */
  accept(thread: string): Promise<CommentsState | undefined>;
  /** Present if the reviewer gives a name, and a verdict downloads the review. */
  signature?: { get(): string; set(name: string): void };
  /** Whether closing the page would lose some of what it has recorded. */
  isAtRisk?: boolean;
}
