import { existsSync } from "node:fs";
import { rm } from "node:fs/promises";
import { compareWork, type Work, type WorkUpdate } from "@plandiff/api";
import { addVerdict, toReviewedLines, updateReview } from "@plandiff/comments";
import { plural, quote, reviewFileOf, type Snapshot } from "@plandiff/core";
import { frontMatterOf, readPlan } from "@plandiff/plan";
import { userName } from "@plandiff/repo";
import { UsageError } from "@plandiff/system";
import type { PlanUpdate } from "../comments/live-comments.ts";
import { stampFiles } from "../file-stamp.ts";
import { hashOf } from "../hash.ts";
import type { PlanSource } from "../plan-source.ts";
import type { WorkState } from "../protocol.ts";
import { firstHeading, passagesNaming } from "./plan-passages.ts";
import type { ListedFile } from "./views.ts";
import { listParts } from "./work-files.ts";

/** The plan that a change is shown beside. */
export interface BesidePlan extends PlanSource {
  /** The base as the user named it. */
  base: string;
}

/** A change beside its plan, at one moment. */
export interface WorkView {
  /** Changes with anything that the reviewer is shown, or that an update would write. */
  id: string;
  title: string;
  state: WorkState;
  files: Map<string, ListedFile>;
  update?: PlanUpdate;
}

/** Gives the function that compares a capture with the plan. Unless forced, it only does so after an edit. */
export function followWork(
  source: BesidePlan,
): (snapshot: Snapshot, isForced: boolean) => Promise<WorkView> {
  let last: { key: string; view: WorkView } | undefined;
  return async (snapshot, isForced) => {
    const stamp = await stampFiles([reviewFileOf(source.path)]);
    const text = await source.read();
    if (text === undefined) throw new UsageError(`cannot read ${source.name}: it is too large`);
    const key = hashOf(snapshot.contentHash, text, stamp);
    if (isForced || last?.key !== key) last = { key, view: await viewOf(source, text, snapshot) };
    return last.view;
  };
}

async function viewOf(source: BesidePlan, text: string, snapshot: Snapshot): Promise<WorkView> {
  const { path, name, repo } = source;
  const base = snapshot.repository?.base ?? source.base;
  const plan = await readPlan(text, { path });
  const work = await compareWork({ path, plan }, snapshot, { repo, base });

  const paths = [...work.parts, ...work.unfulfilled].map((each) => each.path);
  const naming = passagesNaming(plan, paths);
  const passages = [...new Set(naming.values())];
  const passageOf = (file: string): number | undefined => {
    const passage = naming.get(file);
    return passage && passages.indexOf(passage);
  };
  const { standing, approvers, requesters, isRepaired, isAmended, isFlawed, update } = work;
  const state: WorkState = {
    ...{ name, standing, approvers, requesters, isRepaired, isAmended, isFlawed, passages },
    base: source.base,
    hasBaseMoved: "baseRef" in snapshot.target && snapshot.target.baseRef !== source.base,
    unfulfilled: work.unfulfilled.map(({ letter = "M", path, note }) => {
      return { letter, path, note, passage: passageOf(path) };
    }),
  };
  const files = listParts(work, snapshot, passageOf);
  const shown = [...files.values()].map(({ entry }) => [entry.id, entry.key]);
  const view = {
    id: hashOf(base, text, shown, update && "plan" in update && update.plan.source),
    title: frontMatterOf(plan).title ?? firstHeading(plan) ?? name,
    state,
    files,
  };
  if (!update) return view;
  if ("refusal" in update)
    return { ...view, update: { refusal: `The plan cannot be updated: ${update.refusal}.` } };
  const reviewer = await userName(snapshot.repository?.root ?? ".");
  const write = writer(source, { from: text, to: update.plan.source, base });
  return { ...view, update: { effects: effectsOf(name, work, update, reviewer), write } };
}

/** All that the reviewer has to know before they approve a text that they have not seen as such. */
function effectsOf(name: string, work: Work, update: WorkUpdate, reviewer: string): string[] {
  const list = (items: readonly string[]): string =>
    new Intl.ListFormat("en-GB").format(items.map((item) => quote(item)));
  const removed = update.changes.filter(({ kind }) => kind === "removed").length;
  const entries = update.newEntries.map(({ path }) => path);
  const unproved = update.uncovered.filter((path) => !update.withheld.includes(path));
  const others = work.requesters.filter((author) => author !== reviewer);
  const remedy = "The gate fails unless that is listed in the plan or excluded.";
  return [
    `Writes the work into ${quote(name)}, and records your approval of that text for the gate.`,
    work.isRepaired &&
      "Also makes the repairs of `verify --fix`, such as a list of the files that it names.",
    removed > 0 && `Removes ${plural(removed, "block")} that the work did not carry out.`,
    update.relettered.length > 0 &&
      `Corrects the letter of ${list(update.relettered.map(({ entry }) => entry.path))}.`,
    entries.length > 0 && `Also approves what the list has gained since: ${list(entries)}.`,
    update.withheld.length > 0 &&
      `Leaves out ${list(update.withheld)}, which may hold secrets. ${remedy}`,
    unproved.length > 0 && `A diff cannot prove the change to ${list(unproved)}. ${remedy}`,
    others.length > 0 &&
      `The request for changes by ${list(others)} still holds, so the gate fails until it is answered.`,
  ].filter((effect) => effect !== false);
}

/** Writes the plan and its approval, and takes both back if a later step fails. */
function writer(
  source: BesidePlan,
  { from, to, base }: { from: string; to: string; base: string },
): Extract<PlanUpdate, { write: unknown }>["write"] {
  const file = reviewFileOf(source.path);
  return async (verdict, finish) => {
    const hadReview = existsSync(file);
    let isApproved = false;
    if (to !== from) await source.replace(from, to);
    try {
      await updateReview(file, (review) =>
        addVerdict(review, { ...verdict, verdict: "approved", base, text: toReviewedLines(to) }),
      );
      isApproved = true;
      await finish();
    } catch (error) {
      if (to !== from) await source.replace(to, from);
      if (isApproved && !hadReview) await rm(file);
      else if (isApproved) {
        await updateReview(file, (review) => {
          review.verdicts = review.verdicts.filter(({ id }) => id !== verdict.id);
        });
      }
      throw error;
    }
  };
}
