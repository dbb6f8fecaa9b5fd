import {
  decodeText,
  errorReason,
  isDenied,
  isSystemError,
  readIfExists,
  UsageError,
  updateFile,
} from "@plandiff/system";
import { sidesOf } from "./conflict.ts";
import { mergeReviews } from "./merge.ts";
import { emptyReview, formatReview, parseReview, type ReviewFile } from "./review-file.ts";

/** Reads a review from a file's bytes. Throws, naming the cause, if it is broken or newer. */
export function decodeReview(bytes: Buffer, name: string): ReviewFile {
  return reviewIn(textIn(bytes, name), name);
}

function textIn(bytes: Buffer, name: string): string {
  const decoded = decodeText(bytes);
  if ("text" in decoded) return decoded.text;
  throw unusable(name, decoded.error);
}

function reviewIn(text: string, name: string): ReviewFile {
  const parsed = parseReview(text);
  if ("review" in parsed) return parsed.review;
  throw unusable(name, parsed.error);
}

function unusable(name: string, cause: string): UsageError {
  return new UsageError(`cannot use ${name}: ${cause}. It is left as it is.`);
}

/** Reads a review file. One that does not exist is an empty review. */
export async function readReview(path: string): Promise<ReviewFile> {
  const bytes = await readIfExists(path);
  return bytes ? decodeReview(bytes, path) : emptyReview();
}

/**
 * Reads a review file, lets `change` alter it, and writes it whole. Other plandiff processes wait
 * their turn. If anything fails, the file stays as it was.
 */
export function updateReview(
  path: string,
  change: (review: ReviewFile) => void,
): Promise<ReviewFile> {
  return rewrite(path, (bytes) => {
    const review = bytes ? decodeReview(bytes, path) : emptyReview();
    const before = formatReview(review);
    change(review);
    const text = formatReview(review);
    return { result: review, text: text === before ? undefined : text };
  });
}

/** Joins the two sides of a git conflict in a review file, and says whether it had one. */
export function joinConflict(path: string): Promise<boolean> {
  return rewrite(path, (bytes) => {
    if (!bytes) throw new UsageError(`cannot merge ${path}: there is no such file`);
    const sides = sidesOf(textIn(bytes, path));
    const name = sides.length > 1 ? `one side of the conflict in ${path}` : path;
    const reviews = sides.map((side) => reviewIn(side, name));
    if (sides.length === 1) return { result: false };
    return { result: true, text: formatReview(mergeReviews(...reviews)) };
  });
}

/** From a file's bytes, makes a result and the file's new text. With no text, nothing is written. */
type Rewrite<Result> = (bytes: Buffer | undefined) => { result: Result; text?: string };

function rewrite<Result>(path: string, make: Rewrite<Result>): Promise<Result> {
  return updateFile(path, async (bytes, write) => {
    const { result, text } = make(bytes);
    if (text !== undefined) await write(text);
    return result;
  }).catch((error: unknown) => {
    if (!isSystemError(error)) throw error;
    const advice = isDenied(error) ? ". If this command is in a sandbox, run it outside." : "";
    throw new UsageError(`cannot write ${path}: ${errorReason(error)}${advice}`);
  });
}
