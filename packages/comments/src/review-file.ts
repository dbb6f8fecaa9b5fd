import { z } from "zod";
import { repeatedKey } from "./repeated-key.ts";
import { replacedByNext } from "./replacing.ts";

// Every object keeps the fields that it does not know, so that nothing in a file is ever dropped.

const surroundings = {
  before: z.string(),
  after: z.string(),
  twins: z.looseObject({ index: z.int(), count: z.int(), score: z.int() }).optional(),
};

/** What a thread is on. A quote and the text around it stand in for a line number. */
export const anchorSchema = z.discriminatedUnion("type", [
  z.looseObject({ type: z.literal("review") }),
  z.looseObject({
    type: z.literal("file"),
    path: z.string(),
    /** Begun at an entry of a list, where it stays even if the file also has a diff. */
    listed: z.boolean().optional(),
  }),
  z.looseObject({ type: z.literal("prose"), quote: z.string().regex(/\S/), ...surroundings }),
  z.looseObject({
    type: z.literal("lines"),
    path: z.string(),
    side: z.enum(["old", "new"]),
    quote: z.array(z.string()).min(1),
    ...surroundings,
    /** Where the lines were when the thread was written. It is shown, and never used to find them. */
    written: z
      .looseObject({
        start: z.int().optional(),
        end: z.int().optional(),
        gaps: z.array(z.int()).optional(),
      })
      .optional(),
  }),
]);

const wordingSchema = z.looseObject({
  edited: z.string().optional(),
  text: z.string(),
  suggestion: z.array(z.string()).optional(),
});

const commentSchema = z.looseObject({
  id: z.string(),
  author: z.string(),
  /** Set for a reply from the command line, which is how the plan's author answers. */
  role: z.literal("author").optional(),
  time: z.string(),
  edited: z.string().optional(),
  text: z.string(),
  /** What it said in other reviews that were merged into this one. */
  otherWordings: z.array(wordingSchema).optional(),
});

const threadSchema = z.looseObject({
  ...commentSchema.shape,
  anchor: anchorSchema,
  /** The lines that should replace the quoted ones. */
  suggestion: z.array(z.string()).optional(),
  accepted: z.boolean().optional(),
  resolved: z.boolean(),
  /** How often it was reopened by hand. By this a merge tells a reopened copy from an old one. */
  reopenings: z.int().optional(),
  /** How many replies it had when it was resolved. */
  seenReplies: z.int().optional(),
  replies: z.array(commentSchema),
});

const verdictSchema = z.looseObject({
  id: z.string(),
  verdict: z.enum(["approved", "changes-requested"]),
  author: z.string(),
  time: z.string(),
  /** The commit that was checked out, if there was one. */
  base: z.string().nullable(),
  comment: z.string(),
  /** The ids of its reviewer's verdicts that stood until it was given. This outranks `time`. */
  replaces: z.array(z.string()).optional(),
  /** For an approval, the ids of the requests for changes that it dismissed. */
  dismisses: z.array(z.string()).optional(),
  /** The text that it is for, by line, so that a diff of the file can be read. */
  text: z.array(z.string()),
  /** If that text had errors, the earlier one that the page showed in its place. */
  shown: z.array(z.string()).optional(),
});

const reviewSchema = z.looseObject({
  schemaVersion: z.literal(1),
  threads: z.array(threadSchema),
  verdicts: z.array(verdictSchema),
});

export type Anchor = z.infer<typeof anchorSchema>;
export type Wording = z.infer<typeof wordingSchema>;
export type Comment = z.infer<typeof commentSchema>;
export type Thread = z.infer<typeof threadSchema>;
export type Verdict = z.infer<typeof verdictSchema>;
/** All that reviewers have said about one plan or change, oldest first. */
export type ReviewFile = z.infer<typeof reviewSchema>;

/** A review with nothing in it yet. */
export function emptyReview(): ReviewFile {
  return { schemaVersion: 1, threads: [], verdicts: [] };
}

/** Reads a review file's text. For one that is broken or newer, `error` says which. */
export function parseReview(text: string): { review: ReviewFile } | { error: string } {
  let json: { schemaVersion?: unknown } | null;
  try {
    json = JSON.parse(text);
  } catch (error) {
    const hasMarkers = /^<{7} /m.test(text);
    return {
      error: hasMarkers
        ? "it has merge conflict markers, whose two sides `plandiff comments PLAN --merge` joins"
        : `it is not JSON (${(error as Error).message})`,
    };
  }
  if (typeof json?.schemaVersion === "number" && json.schemaVersion > 1) {
    return { error: `it has schemaVersion ${json.schemaVersion}, which needs a newer plandiff` };
  }
  const repeated = repeatedKey(text);
  if (repeated) {
    const cause = "as when both sides of a merge conflict are kept";
    const advice = "bring the conflict back and run `plandiff comments PLAN --merge`";
    return {
      error: `line ${repeated.line} repeats the key \`${repeated.key}\`, ${cause} (${advice})`,
    };
  }
  const { data, error } = reviewSchema.safeParse(json);
  if (data) return { review: withReopenings(withReplacements(data)) };
  const [{ path = [], message = "" } = {}] = error.issues;
  return { error: `its field \`${path.join(".")}\` is wrong (${message})` };
}

/**
 * A verdict without `replaces` was appended to its file, so its place says what it replaced, even
 * if the clock stood still or went back. With that written down, the verdicts may be reordered.
 */
function withReplacements(review: ReviewFile): ReviewFile {
  for (const [index, verdict] of review.verdicts.entries())
    verdict.replaces ??= replacedByNext(review.verdicts.slice(0, index), verdict.author);
  return review;
}

/** Git merges one branch's resolving with another's reply cleanly, and that reply is still unread. */
function withReopenings(review: ReviewFile): ReviewFile {
  for (const thread of review.threads) {
    if (thread.replies.length > (thread.seenReplies ?? Infinity)) thread.resolved = false;
    if (!thread.resolved) delete thread.seenReplies;
  }
  return review;
}

/** A review as its file holds it. The same review always gives the same text. */
export function formatReview(review: ReviewFile): string {
  return `${JSON.stringify(reviewSchema.parse(review), undefined, 2)}\n`;
}

/** The text that a verdict was given for. */
export function reviewedText({ text }: Verdict): string {
  return text.join("\n");
}

/** The text that was on the screen when a verdict was given. */
export function shownText({ shown, text }: Verdict): string {
  return (shown ?? text).join("\n");
}

/** A text as a verdict stores it. Line endings that a checkout may convert do not count. */
export function toReviewedLines(text: string): string[] {
  const isCrlf = !/(?<!\r)\n/.test(text);
  return text.split(isCrlf ? "\r\n" : "\n");
}

/** Whether a verdict was given for this very text. */
export function isOnText(verdict: Verdict, text: string): boolean {
  return reviewedText(verdict) === toReviewedLines(text).join("\n");
}
