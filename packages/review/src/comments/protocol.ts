// The routes for comments and verdicts. Each needs the access token, and takes at most 1 MiB.
//
//   GET  /api/comments             CommentsState; 204 if `?after=` names its version
//   POST /api/comments             CommentRequest → CommentsState
//   POST /api/comments/:id/accept  accepts that thread's suggestion → CommentsState
//   POST /api/comments/verdict     VerdictRequest → CommentsState
//   GET  /api/comments/since       SinceReview; 404 before the first verdict
//   GET  /api/comments/changes     SinceReview between the revisions `?from=` and `?to=`, the latest
//   POST /api/comments/typing      keeps a wait from ending by itself for a few seconds
//
// The server-sent event is `comments`. A request may be sent again: its id makes it count once.
// Status 400, 409 and 413 refuse it for good. After 503 or no reply, it is worth trying again.

import type { Feedback, Operation, Verdict, VerdictSummary } from "@plandiff/comments";
import type { Versioned } from "../protocol.ts";

export type {
  Anchor,
  LocatedThread,
  Location,
  Operation,
  VerdictSummary,
} from "@plandiff/comments";

/** Every thread, where it is in the revision at hand, and the standing verdicts. */
export interface CommentsState extends Versioned, Feedback {
  /** The review file, as it is shown. */
  file: string;
  /** Tells this review file from any other. A browser keeps unsent comments under it. */
  fileKey: string;
  /** Whose name new comments get. */
  author: string;
  /** The revision that the locations are in. The page's own state has one too. */
  revision: string;
  /** Why the review file cannot be read. The threads are then the last that could be. */
  error?: string;
  /** Why this revision cannot be approved. */
  cannotApprove?: string;
  /** Beside a plan that the work differs from: what an update of it would do, or why there can be none. */
  planUpdate?: { effects: string[] } | { refusal: string };
  /** Whether an accepted suggestion can be written into the plan. A change has no plan. */
  canAccept: boolean;
  /** Whether a command waits for the verdict, and stops the server once it has one. */
  isAwaited: boolean;
  /** Whether that command has its answer. */
  isDelivered: boolean;
  /** Why that command has stopped waiting without one. */
  whyOver?: string;
  /** What "Since last review" starts from: this reviewer's latest verdict. */
  lastReview?: VerdictSummary;
}

/** An operation. For a new thread on lines, `seen` says where the page showed the first of them. */
export type CommentRequest = Operation & { seen?: { diff: string; first: number } };

/** A verdict on the revision that is on the reviewer's screen. */
export interface VerdictRequest extends Pick<Verdict, "id" | "verdict" | "comment" | "dismisses"> {
  revision: string;
  /** With an approval, also writes the work into its plan and approves that text. */
  updatesPlan?: boolean;
}

/** A paragraph or another piece of prose that differs. */
export type ProseChange = { kind: "same" | "added" | "removed"; text: string }[];

/** What differs from the text of the last review. */
export interface SinceReview {
  prose: ProseChange[];
  /** From each file as the reviewed text would leave it to that file as this one would. */
  files: { path: string; html: string }[];
  /** The markup of the difference between two plans' lists of files. */
  list?: string;
  /** The same for the changed lines of the diffs that have no place in the code. */
  lines?: string;
  /** What could not be compared. */
  warning?: string;
  /** The commit that a reviewed change was carried onto. What led there is left out. */
  newBase?: string;
}
