import { plural, revealHidden } from "@plandiff/core";
import { fenced } from "@plandiff/plan";
import { type Location, locate } from "./anchors.ts";
import {
  type Comment,
  type ReviewFile,
  type Thread,
  type Verdict,
  verdictFor,
} from "./review-file.ts";
import type { Subject } from "./subject.ts";

/** A thread, and where it is now. It has no location if what was reviewed is not at hand. */
export type LocatedThread = Thread & { location?: Location };

/** A verdict without its text. */
export type VerdictSummary = Pick<
  Verdict,
  "id" | "verdict" | "author" | "time" | "base" | "comment"
> & {
  /** Whether it was given for the text as it is now. Absent if that text is not at hand. */
  isCurrent?: boolean;
};

/** What reviewers have to say to an author. */
export interface Feedback {
  /** The latest verdict. */
  verdict?: VerdictSummary;
  threads: LocatedThread[];
}

/** Sets a review beside the revision at hand, if there is one. */
export function feedbackOf(
  review: ReviewFile,
  now?: { text(): string; subject: Subject },
): Feedback {
  const last = review.verdicts.at(-1);
  const threads = review.threads.map((thread) => ({
    ...thread,
    location: now && locate(thread.anchor, now.subject),
  }));
  if (!last) return { threads };
  const { id, verdict, author, time, base, comment } = last;
  const isCurrent = now && verdictFor(review, now.text()) !== undefined;
  return { verdict: { id, verdict, author, time, base, comment, isCurrent }, threads };
}

/** The verdict and the open threads as Markdown. `name` is the path to give `plandiff comments`. */
export function formatFeedback({ verdict, threads }: Feedback, name: string): string {
  const open = threads.filter(({ resolved }) => !resolved);
  const parts = [
    ...describeVerdict(verdict),
    open.length === 0
      ? "There are no open threads."
      : `There ${open.length === 1 ? "is" : "are"} ${plural(open.length, "open thread")}.`,
    ...open.flatMap((thread) => describeThread(thread, name)),
  ];
  if (open.length > 0) {
    const word = /^[\w./-]+$/.test(name) ? name : `'${name.replaceAll("'", "'\\''")}'`;
    parts.push("---", "To answer a thread, and to resolve it if you have dealt with it:");
    parts.push(`    plandiff comments ${oneLine(word)} --reply ID --text "…" --resolve`);
  }
  return `${revealHidden(parts.join("\n\n"))}\n`;
}

function describeVerdict(verdict: VerdictSummary | undefined): string[] {
  if (!verdict) return ["# No verdict yet"];
  const { author, time, comment, isCurrent } = verdict;
  const heading = verdict.verdict === "approved" ? "Approved" : "Changes requested";
  const words = heading.toLowerCase();
  let opening = `# Latest verdict: ${words}\n\nWhat was reviewed may have changed since.`;
  if (isCurrent) opening = `# ${heading}`;
  if (isCurrent === false)
    opening = `# No verdict on this revision\n\nAn earlier one had: ${words}.`;
  return [
    opening,
    `By ${oneLine(author)}, at ${oneLine(time)}.`,
    ...(comment.trim() ? [blockQuote(comment)] : []),
  ];
}

function describeThread(thread: LocatedThread, name: string): string[] {
  const { id, anchor, location, suggestion } = thread;
  const inPlan = location?.planLine ? ` (${name}:${location.planLine})` : "";
  const quote =
    "quote" in anchor && (anchor.type === "lines" || anchor.type === "prose")
      ? [anchor.quote].flat()
      : [];
  return [
    oneLine(`## Thread ${id}: ${describePlace(thread)}${inPlan}`),
    ...(quote.length > 0 ? [fence(quote)] : []),
    ...(thread.text ? [describeComment(thread)] : []),
    ...(suggestion
      ? [
          suggestion.length > 0
            ? `Suggested in its place:\n\n${fence(suggestion)}`
            : "Suggested: remove these lines.",
        ]
      : []),
    ...thread.replies.map(describeComment),
  ];
}

function describePlace({ anchor, location }: LocatedThread): string {
  const suffix = location?.type === "outdated" ? ", outdated: its text is gone" : "";
  if (anchor.type === "review") return "the whole review";
  if (anchor.type === "prose") return `the prose${suffix}`;
  if (anchor.type === "file") return anchor.path + suffix;
  const { path = anchor.path, start, end } = location?.type === "lines" ? location : {};
  const range = start === end ? `line ${start}` : `lines ${start}-${end}`;
  return `${path}, ${start === undefined ? `${anchor.side} side` : `${anchor.side} ${range}`}${suffix}`;
}

function describeComment({ author, role, text }: Comment): string {
  return `${oneLine(author)}${role ? ` (${role})` : ""} wrote:\n\n${blockQuote(text)}`;
}

/** Inside a quote, a comment cannot pass for a heading or a verdict of ours. */
function blockQuote(text: string): string {
  return text
    .trim()
    .split(/\r?\n/)
    .map((line) => `> ${line}`.trimEnd())
    .join("\n");
}

function fence(lines: readonly string[]): string {
  return fenced("", `${lines.join("\n")}\n`).trimEnd();
}

function oneLine(text: string): string {
  return text.replaceAll("\n", " ");
}
