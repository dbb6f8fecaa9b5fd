import { readFile } from "node:fs/promises";
import {
  decodeText,
  errorReason,
  isSystemError,
  UsageError,
  withFileLock,
  writeAtomically,
} from "@plandiff/system";
import { sidesOf } from "./conflict.ts";
import { mergeReviews } from "./merge.ts";
import { emptyReview, formatReview, parseReview, type ReviewFile } from "./review-file.ts";

/** The file changed between reading and writing it. */
class Overtaken extends Error {}

const maxAttempts = 5;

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
  const bytes = await readBytes(path);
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
  return withFileLock(path, async () => {
    for (let attempt = 1; ; attempt++) {
      try {
        return await rewriteOnce(path, make);
      } catch (error) {
        if (error instanceof Overtaken && attempt < maxAttempts) continue;
        if (!(error instanceof Overtaken) && !isSystemError(error)) throw error;
        throw new UsageError(`cannot write ${path}: ${errorReason(error)}`);
      }
    }
  });
}

async function rewriteOnce<Result>(path: string, make: Rewrite<Result>): Promise<Result> {
  const bytes = await readBytes(path);
  const { result, text } = make(bytes);
  if (text === undefined) return result;
  // An editor or git takes no lock.
  const beforeRename = async (): Promise<void> => {
    const now = await readBytes(path);
    if (now && bytes ? !now.equals(bytes) : now !== bytes) throw new Overtaken("it keeps changing");
  };
  await writeAtomically(path, text, { beforeRename });
  return result;
}

function readBytes(path: string): Promise<Buffer | undefined> {
  return readFile(path).catch((error: NodeJS.ErrnoException) => {
    if (error.code === "ENOENT") return undefined;
    throw new UsageError(`cannot read ${path}: ${errorReason(error)}`);
  });
}
