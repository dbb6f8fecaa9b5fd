import { onlyPlan, verifyPlans } from "@plandiff/api";
import {
  type Feedback,
  feedbackOnPlan,
  formatFeedback,
  isOnText,
  readReview,
  reviewedText,
  toReviewedLines,
  type Verdict,
} from "@plandiff/comments";
import { hasErrors, revealHidden, reviewFileOf } from "@plandiff/core";
import { fenced, readPlan } from "@plandiff/plan";
import { createPatch, OMIT_HEADERS } from "diff";
import { listProblems } from "../list-problems.ts";
import { describeApproval, hasDiff, hasRemarks } from "./describe-approval.ts";
import {
  type Rounds,
  readKept,
  readRounds,
  type Session,
  toKeptText,
  writeKept,
  writeRounds,
} from "./kept-plan.ts";
import { endWaiting, startWaiting, stopWaiting } from "./waiting.ts";

/** A plan that an agent puts to a person. */
export interface Presented {
  text: string;
  /** Tells presentations apart, where a later event can show the same one again. */
  id?: string;
  /** Gives the reason once the agent no longer asks about this text. */
  whyOver?(): Promise<string | undefined>;
}

/** Serves a plan's review until it has an answer to deliver, is over, or the process is interrupted. */
export type WaitForVerdict = (review: {
  path: string;
  repo: string;
  /** The id of a verdict that does not end the wait. */
  pastVerdict?: string;
  /** Gives the reason once nobody would read a verdict. */
  whyOver(): Promise<string | undefined>;
  onListening(url: string): Promise<void>;
}) => Promise<Feedback & { isDelivered: boolean }>;

/** What comes of presenting a plan. `remarks` are the reviewer's, if the agent has not had them. */
export type Outcome =
  | { type: "approved"; remarks?: string }
  | { type: "sent-back"; message: string }
  | { type: "undecided"; warning?: string };

/** An outcome, and what the next round must know of it. */
type Round = [Outcome, Rounds];

const maxFailures = 3;
const presentAgain = "then present the whole plan again. Do not implement it yet.";

/**
 * Sends a plan with errors back, and has a person review a sound one. Only the text that was
 * presented is ever approved. No round repeats without a person, apart from `maxFailures` for errors.
 */
export async function reviewPresented(
  presented: Presented,
  session: Session,
  wait: WaitForVerdict,
): Promise<Outcome> {
  const { path } = session;
  const whyEnded = await endWaiting(path, "The agent has presented a new plan.");
  const whyOver = async () => (await whyEnded()) ?? presented.whyOver?.();
  const before = await readRounds(path);
  // The agent has answered in prose, perhaps with a question for the person.
  if (presented.id !== undefined && presented.id === before.presentation) {
    return { type: "undecided" };
  }
  const text = toKeptText(presented.text);
  try {
    const [outcome, after] =
      (await sendBackEdits(path, text, before)) ??
      (await sendBackErrors(session, text, before)) ??
      (await review(session, text, before, wait, whyOver));
    await writeRounds(path, { ...before, failures: 0, ...after, presentation: presented.id });
    return outcome;
  } finally {
    await stopWaiting(path);
  }
}

/** A suggestion that was accepted in a review that ended with no answer must not be overwritten. */
async function sendBackEdits(
  path: string,
  text: string,
  before: Rounds,
): Promise<Round | undefined> {
  const { knownText } = before;
  const kept = await readKept(path);
  if (knownText === undefined || kept === undefined) return undefined;
  if (kept === knownText || kept === text) return undefined;
  return [{ type: "sent-back", message: describeEdits(knownText, kept) }, { knownText: kept }];
}

async function sendBackErrors(
  { path, repo }: Session,
  text: string,
  { failures = 0 }: Rounds,
): Promise<Round | undefined> {
  const plan = await readPlan(text, { path, standalone: true });
  const { problems } = onlyPlan(await verifyPlans([{ plan }], { repo }));
  if (!hasErrors(problems)) return undefined;
  const list = listProblems(problems, plan.source).join("\n\n");
  if (failures >= maxFailures) {
    const warning = `plandiff sent this plan back ${maxFailures} times, and it still has errors. It has not been reviewed.\n\n${list}`;
    return [{ type: "undecided", warning }, {}];
  }
  const message = `plandiff found errors in the plan, so nobody has reviewed it. Correct them, ${presentAgain}\n\n${list}`;
  return [{ type: "sent-back", message }, { failures: failures + 1 }];
}

async function review(
  session: Session,
  text: string,
  before: Rounds,
  wait: WaitForVerdict,
  whyOver: () => Promise<string | undefined>,
): Promise<Round> {
  const { path, repo } = session;
  const verdicts = async () => (await readReview(reviewFileOf(path))).verdicts;
  const told = (await verdicts()).find(({ id }) => id === before.toldVerdict);
  // A hook may have been killed before it passed on an approval, which is of its own text all the same.
  const standing = await standingVerdict(text, path);
  const past = standing?.verdict === "approved" ? standing : told;
  await writeKept(path, text);
  await writeRounds(path, { ...before, knownText: text, failures: 0 });

  const feedback = await wait({
    path,
    repo,
    pastVerdict: past && (await needsNewVerdict(past, text, path)) ? past.id : undefined,
    whyOver,
    onListening: (url) => startWaiting(path, { url, repo }),
  });
  const { verdict, isDelivered, isApproved } = feedback;
  if (!verdict || !isDelivered) return [{ type: "undecided" }, { knownText: text }];

  // An approval of an earlier text may still hold, and then no verdict has the text on the page.
  const onPage = feedback.verdicts.find(({ isSameText }) => isSameText);
  const given = (await verdicts()).find(({ id }) => id === onPage?.id);
  const reviewed = given
    ? reviewedText(given)
    : toReviewedLines((await readKept(path)) ?? text).join("\n");
  const isEdited = reviewed !== toReviewedLines(text).join("\n");
  const after = { knownText: isEdited ? await readKept(path) : text, toldVerdict: verdict.id };
  if (isEdited || !isApproved) {
    const task = isEdited
      ? describeEdits(text, reviewed)
      : `Deal with this review, ${presentAgain}`;
    return [{ type: "sent-back", message: `${task}\n\n${formatFeedback(feedback, path)}` }, after];
  }
  if (verdict.id === told?.id || !hasRemarks(feedback)) return [{ type: "approved" }, after];
  const remarks = `The reviewer approved the plan with remarks. Take note of them, then present the same plan again.\n\n${await describeApproval(text, session)}`;
  return [{ type: "approved", remarks }, after];
}

/** The verdict that would end the review of a text at once. */
async function standingVerdict(text: string, path: string): Promise<Verdict | undefined> {
  const [review, plan] = [await readReview(reviewFileOf(path)), await readPlan(text, { path })];
  const { verdict } = await feedbackOnPlan(review, plan);
  return review.verdicts.find(({ id }) => id === verdict?.id);
}

/**
 * An agent that stands by its plan is owed a new verdict, and the old one would make it loop. And one
 * session may present two plans that list the same files, which only their prose tells apart.
 */
async function needsNewVerdict(past: Verdict, text: string, path: string): Promise<boolean> {
  if (past.verdict === "changes-requested") return true;
  if (isOnText(past, text)) return false;
  return !hasDiff(await readPlan(text, { path }));
}

function describeEdits(presented: string, edited: string): string {
  const patch = createPatch("", presented, edited, "", "", {
    context: 2,
    headerOptions: OMIT_HEADERS,
    stripTrailingCr: true,
  });
  return `The reviewer edited the plan's text, as this diff of it shows. Make exactly these edits, ${presentAgain}\n\n${fenced("", revealHidden(patch)).trimEnd()}`;
}
