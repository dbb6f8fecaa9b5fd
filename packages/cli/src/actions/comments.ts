import { randomBytes } from "node:crypto";
import { dirname } from "node:path";
import {
  applyOperation,
  assertOwnsReviewFile,
  type Feedback,
  feedbackOf,
  feedbackOnPlan,
  formatFeedback,
  lineRangeOf,
  readReview,
  textSchema,
  updateReview,
} from "@plandiff/comments";
import { reviewFileOf } from "@plandiff/core";
import { userName } from "@plandiff/repo";
import { exitCodes, UsageError } from "../exit.ts";
import { displayPath, standardStream } from "../files/display-path.ts";
import { openPlan } from "../files/plan-file.ts";
import { readBytes } from "../files/read-text.ts";
import { printable, printableJson } from "../terminal.ts";
import { merge } from "./comments-merge.ts";

/** The options of `plandiff comments`. */
export interface CommentsFlags {
  format: "markdown" | "json";
  reply?: string;
  text?: string;
  resolve?: true;
  merge?: string | true;
}

/** Prints a review's feedback or answers one of its threads, and gives the exit code. */
export async function comments(path: string, flags: CommentsFlags): Promise<number> {
  if (path === standardStream)
    throw new UsageError("a review is kept beside its plan, so name the plan's file");
  const isReviewFile = /\.json$/i.test(path);
  // A mistyped path must not pass for a review with no comments.
  if (isReviewFile) await readBytes(path, 0);
  const plan = isReviewFile ? undefined : (await openPlan(path)).plan;
  if (plan) await assertOwnsReviewFile(path);
  const file = isReviewFile ? path : reviewFileOf(path);
  if (flags.reply !== undefined) return reply(file, flags.reply, flags);
  if (flags.merge !== undefined) return merge(file, flags.merge, plan?.source);

  const review = await readReview(file);
  const feedback = await (plan ? feedbackOnPlan(review, plan) : feedbackOf(review));
  if (flags.format === "json")
    process.stdout.write(printableJson({ schemaVersion: 1, ...toJson(feedback) }));
  else printFeedback(feedback, path);
  return exitCodes.fine;
}

/** Prints a verdict and the open threads as Markdown. `path` is a plan or a review file. */
export function printFeedback(feedback: Feedback, path: string): void {
  const lines = formatFeedback(feedback, displayPath(path)).split("\n");
  process.stdout.write(lines.map((line) => line.split("\t").map(printable).join("\t")).join("\n"));
}

/** The open threads without what only serves to find their quotes. */
function toJson({ isApproved, verdict, verdicts, threads }: Feedback): object {
  const open = threads.filter(({ resolved }) => !resolved);
  return {
    isApproved,
    verdict: verdict ?? null,
    verdicts,
    threads: open.map((thread) => {
      const { id, author, time, text, suggestion, replies, anchor, location } = thread;
      const path = location?.type === "lines" ? location.path : anchor.path;
      const { start, end, gaps } = lineRangeOf(thread);
      const quote = anchor.type === "lines" ? anchor.quote.join("\n") : anchor.quote;
      const place = {
        on: anchor.type,
        line: location?.planLine,
        file: path,
        side: anchor.side,
        start,
        end,
        gaps,
        occurrence: location?.type === "prose" ? location.occurrence : undefined,
      };
      return {
        id,
        ...place,
        outdated: location?.type === "outdated",
        quote,
        author,
        time,
        text,
        suggestion,
        replies,
      };
    }),
  };
}

async function reply(
  file: string,
  thread: string,
  { text = "", resolve }: CommentsFlags,
): Promise<number> {
  const { error } = textSchema.safeParse(text);
  if (error) throw new UsageError(error.issues[0]?.message);
  const writer = { author: await userName(dirname(file)), role: "author" } as const;
  const id = randomBytes(4).toString("hex");
  await updateReview(file, (review) => {
    applyOperation(review, { type: "reply", id, thread, text }, writer);
    if (resolve) applyOperation(review, { type: "resolve", id: thread, resolved: true }, writer);
  });
  process.stdout.write(`Answered${resolve ? " and resolved" : ""} thread ${printable(thread)}.\n`);
  return exitCodes.fine;
}
