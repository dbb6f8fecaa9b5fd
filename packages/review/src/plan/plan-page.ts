import { shownStates } from "@plandiff/api";
import { type Expansion, expandContext, type Surroundings } from "@plandiff/diff";
import type { PlanBody } from "@plandiff/html";
import type { DiffBlock, Plan } from "@plandiff/plan";
import type { VerifiedPlan } from "@plandiff/rewrite";
import { locateDiffs } from "@plandiff/verify";
import { hashOf } from "../hash.ts";
import type { FileMarkup } from "../protocol.ts";
import type { PlanPage } from "./plan-state.ts";
import { problemsOf } from "./show-problem.ts";

/** A save that could be rendered. */
export interface GoodSave {
  plan: Plan;
  body: PlanBody;
}

/** A plan beside the code at one moment. */
export interface ServedPlan {
  page: PlanPage;
  /** Renders one of its diffs, with as much context as the reader has asked for. */
  markupOf(id: string, expansion: Expansion | undefined): FileMarkup | undefined;
}

interface LocatedDiff extends Omit<FileMarkup, "html"> {
  block: DiffBlock;
  around?: Surroundings;
}

/** Hands each result and each problem to the figure or the listed file that it is about. */
export function servePlan({ plan, body }: GoodSave, verified?: VerifiedPlan): ServedPlan {
  const shown = (verified ?? plan).problems.map(problemsOf(plan.source));
  const states = new Map(
    (verified ? shownStates(verified) : []).map(({ line, type, state, reason }) => [
      line,
      { type, state, reason },
    ]),
  );
  const diffs = locatedDiffs({ plan, body }, verified);
  const blocks = body.figures.map(({ id, line, endLine, isDeferred }) => {
    const diff = diffs.get(id);
    return {
      id,
      standing: states.get(line),
      problems: shown.filter((problem) => problem.line >= line && problem.line <= endLine),
      diff: diff && { key: diff.key, gaps: diff.gaps, isDeferred },
    };
  });
  const entries = body.entries.map(({ id, line }) => ({
    id,
    standing: states.get(line),
    problems: shown.filter((problem) => problem.line === line),
  }));
  const figures = [...blocks, ...entries];
  const placed = new Set(figures.flatMap((figure) => figure.problems));
  const { title, html } = body;
  return {
    page: { title, html, figures, warnings: shown.filter((problem) => !placed.has(problem)) },
    markupOf(id, expansion) {
      const found = diffs.get(id);
      if (!found) return undefined;
      const { block, around, key } = found;
      if (!around || !expansion) return { key, gaps: found.gaps, html: body.renderDiff(id) };
      const { diff, gaps, extra, renumber } = expandContext(block.diff, around, expansion);
      const annotations = block.annotations.map(renumber);
      return { key, gaps, extra, html: body.renderDiff(id, { diff, annotations }) };
    },
  };
}

function locatedDiffs({ plan, body }: GoodSave, verified?: VerifiedPlan): Map<string, LocatedDiff> {
  const located = verified && locateDiffs(verified);
  const diffs = new Map<string, LocatedDiff>();
  for (const [index, { id }] of body.figures.entries()) {
    const block = plan.blocks[index];
    if (block?.type !== "diff") continue;
    const around = located?.get(verified?.plan.blocks[index] ?? block);
    const gaps = around ? expandContext(block.diff, around, []).gaps : [];
    const key = hashOf(
      around?.lines.map(({ text }) => text),
      gaps,
    ).slice(0, 16);
    diffs.set(id, { block, around, gaps, key });
  }
  return diffs;
}
