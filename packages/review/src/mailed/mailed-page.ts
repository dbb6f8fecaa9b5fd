import { basename, dirname, resolve } from "node:path";
import {
  assertOwnsReviewFile,
  feedbackOf,
  planSubject,
  readReview,
  toReviewedLines,
} from "@plandiff/comments";
import { hasErrors, type PlanVerification, type Problem, reviewFileOf } from "@plandiff/core";
import { renderDocument, renderPlanBody } from "@plandiff/html";
import type { Plan } from "@plandiff/plan";
import { headCommit } from "@plandiff/repo";
import script from "../client/mailed/main.tsx?minified";
import styles from "../client/mailed/page.css?minified";
import { hashOf } from "../hash.ts";
import type { MailedData } from "./mailed-data.ts";

interface MailedPlan {
  path: string;
  plan: Plan;
  /** With a verification, these include the plan's conflicts with the code. */
  problems: Problem[];
  verification?: PlanVerification;
}

/** Renders a plan and its review so far as one page that takes comments and a verdict by itself. */
export async function renderMailedPage({
  path,
  plan,
  problems,
  verification,
}: MailedPlan): Promise<{ text: string; title: string }> {
  await assertOwnsReviewFile(path);
  const body = renderPlanBody(plan, { verification });
  const ids = new Map([...body.figures, ...body.entries].map(({ line, id }) => [line, id]));
  const subject = planSubject(plan, ids);
  const review = await readReview(reviewFileOf(path));
  const { verdicts } = await feedbackOf(review, { plan, subject, text: () => plan.source });
  const data: MailedData = {
    name: basename(path),
    key: hashOf(resolve(path), plan.source).slice(0, 16),
    reviewed: { text: toReviewedLines(plan.source), base: await headCommit(dirname(path)) },
    subject: {
      ...subject,
      diffs: subject.diffs.map((diff) => ({
        ...diff,
        lines: diff.lines().map((line) => ({ ...line, hunk: diff.hunkOf?.(line) })),
      })),
    },
    threads: review.threads,
    verdicts: review.verdicts.map((verdict) => ({ ...verdict, text: [], shown: undefined })),
    standing: verdicts,
    cannotApprove: hasErrors(problems) ? "A plan with a conflict cannot be approved." : undefined,
  };
  const json = JSON.stringify(data).replaceAll("<", "\\u003c");
  const html = `<div>${body.html}</div><script type="application/json">${json}</script>`;
  return { text: renderDocument({ ...body, html }, { script, styles }), title: body.title };
}
