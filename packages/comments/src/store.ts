import { readFile } from "node:fs/promises";
import {
  decodeText,
  errorReason,
  isSystemError,
  UsageError,
  withFileLock,
  writeAtomically,
} from "@plandiff/system";
import { emptyReview, formatReview, parseReview, type ReviewFile } from "./review-file.ts";

/** The file changed between reading and writing it. */
class Overtaken extends Error {}

const maxAttempts = 5;

/** Reads a review from a file's bytes. Throws, naming the cause, if it is broken or newer. */
function decodeReview(bytes: Buffer, name: string): ReviewFile {
  const decoded = decodeText(bytes);
  const parsed = "text" in decoded ? parseReview(decoded.text) : decoded;
  if ("review" in parsed) return parsed.review;
  throw new UsageError(`cannot use ${name}: ${parsed.error}. It is left as it is.`);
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
  return withFileLock(path, async () => {
    for (let attempt = 1; ; attempt++) {
      try {
        return await updateOnce(path, change);
      } catch (error) {
        if (error instanceof Overtaken && attempt < maxAttempts) continue;
        if (!(error instanceof Overtaken) && !isSystemError(error)) throw error;
        throw new UsageError(`cannot write ${path}: ${errorReason(error)}`);
      }
    }
  });
}

async function updateOnce(path: string, change: (review: ReviewFile) => void): Promise<ReviewFile> {
  const bytes = await readBytes(path);
  const review = bytes ? decodeReview(bytes, path) : emptyReview();
  const before = formatReview(review);
  change(review);
  const text = formatReview(review);
  if (text === before) return review;
  // An editor or git takes no lock.
  const beforeRename = async (): Promise<void> => {
    const now = await readBytes(path);
    if (now && bytes ? !now.equals(bytes) : now !== bytes) throw new Overtaken("it keeps changing");
  };
  await writeAtomically(path, text, { beforeRename });
  return review;
}

function readBytes(path: string): Promise<Buffer | undefined> {
  return readFile(path).catch((error: NodeJS.ErrnoException) => {
    if (error.code === "ENOENT") return undefined;
    throw new UsageError(`cannot read ${path}: ${errorReason(error)}`);
  });
}
