import { onlyPlan, verifyPlans } from "@plandiff/api";
import {
  type Feedback,
  formatFeedback,
  readReview,
  reviewedText,
  toReviewedLines,
  type Verdict,
} from "@plandiff/comments";
import { hasErrors, revealHidden, reviewFileOf } from "@plandiff/core";
import { fenced, readPlan } from "@plandiff/plan";
import { createPatch, OMIT_HEADERS } from "diff";
import type { HookEvent } from "../event.ts";
import { listProblems } from "../list-problems.ts";
import { projectOf } from "../project.ts";
import { describeApproval, hasRemarks } from "./describe-approval.ts";
import {
  keptPlanPath,
  type Rounds,
  readKept,
  readRounds,
  toKeptText,
  writeKept,
  writeRounds,
} from "./kept-plan.ts";
import { startWaiting, stopWaiting } from "./waiting.ts";

/** A plan that an agent puts to a person. */
export interface Presented {
  text: string;
  /** Tells presentations apart, where a later event can show the same one again. */
  id?: string;
}

/** Serves a plan's review until it has an answer to deliver, or the process is interrupted. */
export type WaitForVerdict = (review: {
  path: string;
  repo: string;
  /** The id of a verdict that does not end the wait. */
  pastVerdict?: string;
  onListening(url: string): Promise<void>;
}) => Promise<Feedback & { isDelivered: boolean }>;

/** What comes of presenting a plan. `remarks` are the reviewer's, if the agent has not had them. */
type Outcome =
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
  event: HookEvent,
  wait: WaitForVerdict,
): Promise<Outcome> {
  const path = keptPlanPath(event);
  const before = await readRounds(path);
  // The agent has answered in prose, perhaps with a question for the person.
  if (presented.id !== undefined && presented.id === before.presentation) {
    return { type: "undecided" };
  }
  const text = toKeptText(presented.text);
  const [outcome, after] =
    (await sendBackEdits(path, text, before)) ??
    (await sendBackErrors(path, text, before, event)) ??
    (await review(path, text, before, event, wait));
  await writeRounds(path, { ...before, failures: 0, ...after, presentation: presented.id });
  return outcome;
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
  path: string,
  text: string,
  { failures = 0 }: Rounds,
  event: HookEvent,
): Promise<Round | undefined> {
  const plan = await readPlan(text, { path, standalone: true });
  const { problems } = onlyPlan(await verifyPlans([{ plan }], { repo: projectOf(event) }));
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
  path: string,
  text: string,
  before: Rounds,
  event: HookEvent,
  wait: WaitForVerdict,
): Promise<Round> {
  const verdicts = async () => (await readReview(reviewFileOf(path))).verdicts;
  const told = (await verdicts()).find(({ id }) => id === before.toldVerdict);
  await writeKept(path, text);
  await writeRounds(path, { ...before, knownText: text, failures: 0 });

  const repo = projectOf(event);
  const feedback = await wait({
    path,
    repo,
    pastVerdict: told && (await needsNewVerdict(told, text, path)) ? told.id : undefined,
    onListening: (url) => startWaiting(path, { url, repo }),
  }).finally(() => stopWaiting(path));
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
  const remarks = `The reviewer approved the plan with remarks. Take note of them, then present the same plan again.\n\n${await describeApproval(text, event)}`;
  return [{ type: "approved", remarks }, after];
}

/**
 * An agent that stands by its plan is owed a new verdict, and the old one would make it loop. And one
 * session may present two plans that list the same files, which only their prose tells apart.
 */
async function needsNewVerdict(told: Verdict, text: string, path: string): Promise<boolean> {
  if (told.verdict === "changes-requested") return true;
  if (reviewedText(told) === toReviewedLines(text).join("\n")) return false;
  const { blocks } = await readPlan(text, { path });
  return !blocks.some(({ type, file }) => type === "diff" && file);
}

function describeEdits(presented: string, edited: string): string {
  const patch = createPatch("", presented, edited, "", "", {
    context: 2,
    headerOptions: OMIT_HEADERS,
    stripTrailingCr: true,
  });
  return `The reviewer edited the plan's text, as this diff of it shows. Make exactly these edits, ${presentAgain}\n\n${fenced("", revealHidden(patch)).trimEnd()}`;
}
