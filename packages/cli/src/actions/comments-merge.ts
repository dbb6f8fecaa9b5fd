import {
  decodeReview,
  isOnText,
  joinConflict,
  mergeReviews,
  type ReviewFile,
  updateReview,
} from "@plandiff/comments";
import { plural } from "@plandiff/core";
import { exitCodes } from "../exit.ts";
import { displayPath } from "../files/display-path.ts";
import { readBytes } from "../files/read-text.ts";
import { printable } from "../terminal.ts";

/** Adds another review to a review file, or joins the sides of its conflict. Gives the exit code. */
export async function merge(file: string, other: string | true, plan?: string): Promise<number> {
  const outcome = other === true ? await joinSides(file) : await addReview(file, other, plan);
  process.stdout.write(`${printable(outcome)}\n`);
  return exitCodes.fine;
}

async function joinSides(file: string): Promise<string> {
  return (await joinConflict(file))
    ? `Joined the two sides of ${displayPath(file)}. Mark the conflict as resolved with git add.`
    : `${displayPath(file)} has no conflict.`;
}

async function addReview(file: string, other: string, plan?: string): Promise<string> {
  const bytes = (await readBytes(other, Number.POSITIVE_INFINITY)) as Buffer;
  const added = decodeReview(bytes, displayPath(other));
  let before = { comments: 0, verdicts: 0 };
  const after = sizeOf(
    await updateReview(file, (review) => {
      before = sizeOf(review);
      Object.assign(review, mergeReviews(review, added));
    }),
  );
  const comments = plural(after.comments - before.comments, "new comment");
  const verdicts = plural(after.verdicts - before.verdicts, "new verdict");
  const done = `Merged ${displayPath(other)} into ${displayPath(file)}: ${comments} and ${verdicts}.`;
  const last = added.verdicts.at(-1);
  return last && plan !== undefined && !isOnText(last, plan)
    ? `${done} Its last verdict was given on another text than this plan has now.`
    : done;
}

function sizeOf({ threads, verdicts }: ReviewFile): { comments: number; verdicts: number } {
  const count = (items: { id: string }[]): number => new Set(items.map(({ id }) => id)).size;
  const comments = threads.flatMap((thread) => [thread, ...thread.replies]);
  return { comments: count(comments), verdicts: count(verdicts) };
}
