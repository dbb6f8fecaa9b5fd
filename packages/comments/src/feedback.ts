import { plural, revealHidden } from "@plandiff/core";
import { fenced, type Plan } from "@plandiff/plan";
import { type LineRange, type Location, locate } from "./anchors.ts";
import type { Comment, ReviewFile, Thread } from "./review-file.ts";
import { planSubject, type Subject } from "./subject.ts";
import {
  type Present,
  summarizeVerdicts,
  type VerdictSummary,
  type VerdictsSummary,
} from "./summary.ts";

/** A thread, and where it is now. It has no location if what was reviewed is not at hand. */
export type LocatedThread = Thread & { location?: Location };

/** What reviewers have to say to an author. */
export interface Feedback extends VerdictsSummary {
  threads: LocatedThread[];
}

/** Sets a review beside the revision at hand, if there is one. */
export async function feedbackOf(
  review: ReviewFile,
  now?: Present & { subject: Subject },
): Promise<Feedback> {
  const threads = review.threads.map((thread) => ({
    ...thread,
    location: now && locate(thread.anchor, now.subject),
  }));
  return { ...(await summarizeVerdicts(review, now)), threads };
}

/** Sets a review beside a plan. */
export function feedbackOnPlan(review: ReviewFile, plan: Plan): Promise<Feedback> {
  return feedbackOf(review, { plan, text: () => plan.source, subject: planSubject(plan) });
}

/** The lines that a thread is on, or if what was reviewed is not at hand, that it was written on. */
export function lineRangeOf({ anchor, location }: LocatedThread): LineRange {
  if (location) return location.type === "lines" ? location : {};
  return (anchor.type === "lines" && anchor.written) || {};
}

/** The verdicts and the open threads as Markdown. `name` is the path to give `plandiff comments`. */
export function formatFeedback({ verdict, verdicts, threads }: Feedback, name: string): string {
  const others = verdicts.filter(({ id }) => id !== verdict?.id);
  const open = threads.filter(({ resolved }) => !resolved);
  const parts = [
    ...describeDeciding(verdict, others),
    ...others.flatMap(describeOther),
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

const verdictWords = { approved: "Approved", "changes-requested": "Changes requested" };

function describeDeciding(verdict: VerdictSummary | undefined, others: VerdictSummary[]): string[] {
  if (!verdict) return ["# No verdict yet"];
  const { author, time, isCurrent, isSameText } = verdict;
  const text = isCurrent && !isSameText ? ", on an earlier text with the same diffs and list" : "";
  return [
    openingFor(verdict, others),
    `By ${oneLine(author)}, at ${oneLine(time)}${text}.`,
    ...quotedComment(verdict),
  ];
}

function openingFor({ verdict, isCurrent }: VerdictSummary, others: VerdictSummary[]): string {
  const heading = verdictWords[verdict];
  const words = heading.toLowerCase();
  if (isCurrent) return `# ${heading}`;
  if (isCurrent === undefined) {
    const label = others.length > 0 ? "Deciding" : "Latest";
    return `# ${label} verdict: ${words}\n\nWhat was reviewed may have changed since.`;
  }
  if (others.some((other) => other.isCurrent && other.verdict === "approved"))
    return `# ${heading}\n\nThe request is on an earlier revision. It stands until its reviewer approves or it is dismissed.`;
  return `# No verdict on this revision\n\nAn earlier one had: ${words}.`;
}

function describeOther(other: VerdictSummary): string[] {
  const { verdict, author, time, isCurrent, dismissedBy } = other;
  const revision = isCurrent === false ? ", on an earlier revision" : "";
  const dismissal = dismissedBy === undefined ? "" : ` Dismissed by ${dismissedBy}.`;
  return [
    oneLine(`${verdictWords[verdict]} by ${author}, at ${time}${revision}.${dismissal}`),
    ...quotedComment(other),
  ];
}

function quotedComment({ comment }: VerdictSummary): string[] {
  return comment.trim() ? [blockQuote(comment)] : [];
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
    ...(quote.length > 0 ? [describeQuote(quote, lineRangeOf(thread))] : []),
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

function describeQuote(quote: readonly string[], { gaps = [] }: LineRange): string {
  return [0, ...gaps]
    .map((from, index) => fence(quote.slice(from, gaps[index])))
    .join("\n\nThe diff leaves out lines here.\n\n");
}

function describePlace(thread: LocatedThread): string {
  const { anchor, location } = thread;
  const suffix = location?.type === "outdated" ? ", outdated: its text is gone" : "";
  if (anchor.type === "review") return "the whole review";
  if (location?.type === "prose" && location.occurrence)
    return `the prose, occurrence ${location.occurrence.number} of ${location.occurrence.of} on its line`;
  if (anchor.type === "prose") return `the prose${suffix}`;
  if (anchor.type === "file") return anchor.path + suffix;
  const path = location?.type === "lines" ? location.path : anchor.path;
  const { start, end, gaps } = lineRangeOf(thread);
  const range = start === end ? `line ${start}` : `lines ${start}-${end}`;
  const lines = start === undefined ? "side" : `${range}${location ? "" : " when it was written"}`;
  return `${path}, ${anchor.side} ${lines}${gaps ? ", across a gap" : ""}${suffix}`;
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
