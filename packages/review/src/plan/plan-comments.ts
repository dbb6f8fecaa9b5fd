import { existsSync } from "node:fs";
import { dirname } from "node:path";
import { acceptInPlan, compareTexts } from "@plandiff/api";
import { assertOwnsReviewFile, planSubject, Refused } from "@plandiff/comments";
import { hasErrors, reviewFileOf } from "@plandiff/core";
import { type Plan, rereadPlan } from "@plandiff/plan";
import type { VerifiedPlan } from "@plandiff/rewrite";
import { UsageError } from "@plandiff/system";
import type { Reviewed, Revision } from "../comments/live-comments.ts";
import { proseChanges } from "../comments/prose-changes.ts";
import { renderFiles, renderLines } from "../comments/render-files.ts";
import { hashOf } from "../hash.ts";
import type { GoodSave } from "./plan-page.ts";

/** What the review of a plan knows at one moment. */
export interface PlanNow {
  /** The latest save, which may be broken. */
  latest: Plan;
  good?: GoodSave;
  verified?: VerifiedPlan;
  /** Why the plan or the code cannot be read. */
  error?: string;
}

const revisions = new WeakMap<Plan, Revision>();

/** The revision of a plan that is on the page, and whether it can be approved. */
export function planRevisionOf(now: PlanNow): Revision {
  const { latest, good } = now;
  let revision = revisions.get(latest);
  if (!revision) {
    const parts = good ? [...good.body.figures, ...good.body.entries] : [];
    const ids = new Map(parts.map(({ line, id }) => [line, id]));
    const subject = planSubject(good?.plan ?? latest, ids);
    const shown = good?.plan === latest ? undefined : (good?.plan.source ?? "");
    revision = {
      id: hashOf(latest.source),
      plan: latest,
      text: () => latest.source,
      shown,
      subject,
    };
    revisions.set(latest, revision);
  }
  return { ...revision, cannotApprove: whyNotApproved(now) };
}

function whyNotApproved({ latest, verified, error }: PlanNow): string | undefined {
  if (hasErrors(latest.problems)) return "A plan with an error cannot be approved.";
  if (error !== undefined || !verified)
    return "A plan cannot be approved while it or its code cannot be read.";
  return hasErrors(verified.problems) ? "A plan with a conflict cannot be approved." : undefined;
}

/** A plan as its comments see it. */
export function reviewedPlan(
  source: { path: string; repo?: string; replace(from: string, to: string): Promise<void> },
  now: () => PlanNow,
  refresh: () => Promise<void>,
): Reviewed {
  const { path, repo } = source;
  return {
    file: reviewFileOf(path),
    folder: repo ?? dirname(path),
    current: () => planRevisionOf(now()),
    refresh,

    async assertWritable() {
      // After a switch of branch, a new review file would keep git from switching back.
      if (!existsSync(path)) throw new UsageError(`cannot save the review while ${path} is gone`);
      await assertOwnsReviewFile(path);
    },

    async compareWith(text) {
      const { good, latest } = now();
      const current = good?.plan ?? latest;
      const earlier = await rereadPlan(current, text, { standalone: true });
      const amendment = await compareTexts({ plan: earlier }, { path, plan: current }, { repo });
      const warning =
        "One of the two texts has errors, and the parts that have them may not be compared.";
      return {
        prose: proseChanges(earlier, current),
        files: await renderFiles(amendment?.files ?? []),
        list: await renderLines("Listed files", amendment?.list),
        lines: await renderLines("Changed lines", amendment?.lines),
        warning: hasErrors([...earlier.problems, ...current.problems]) ? warning : undefined,
      };
    },

    async accept({ diff, first, last }, lines, quote) {
      const { latest, good } = now();
      const block =
        latest === good?.plan &&
        latest.blocks[good.body.figures.findIndex(({ id }) => id === diff)];
      if (!block) throw new Refused("The plan has an error, so it cannot take a suggestion now.");
      if (block.type !== "diff") throw new Refused("A suggestion replaces added lines.");
      const accepted = await acceptInPlan(latest, { block, first, last, lines, quote }, { repo });
      if ("refusal" in accepted) throw new Refused(accepted.refusal);
      await source.replace(latest.source, accepted.text);
    },
  };
}
