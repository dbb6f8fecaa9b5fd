import type { DiffLine, Hunk, Tree } from "@plandiff/core";
import { sideLines } from "@plandiff/diff";
import { applyEdits, type DiffBlock, type Plan, rereadPlan } from "@plandiff/plan";
import {
  applyPlan,
  diffsIn,
  type Outcome,
  type Step,
  transitionsOf,
  versionWith,
  type Weave,
  type WovenLine,
} from "@plandiff/verify";
import { editBlock } from "./block/edit-block.ts";
import { checkResult } from "./check-result.ts";
import { shiftBetween } from "./repair/indentation.ts";
import { rewritePlan, rewritesOf, snippetVersions } from "./rewrite-plan.ts";

/** Lines to put in place of some added ones. `first` and `last` count among a diff's new side. */
export interface Suggestion {
  block: DiffBlock;
  first: number;
  last: number;
  lines: readonly string[];
  /** The replaced lines as the reviewer saw them. */
  quote?: readonly string[];
}

/** A plan's text with a suggestion accepted, or why that cannot be done, in a sentence. */
export type Accepted = { text: string } | { refusal: string };

/** Accepts a suggestion. The later diffs of its file follow, or the plan is not changed at all. */
export async function acceptSuggestion(
  plan: Plan,
  suggestion: Suggestion,
  tree: Tree,
): Promise<Accepted> {
  const { block, first, last } = suggestion;
  const shown = block.diff.hunks.flatMap(({ lines }) => lines);
  const replaced = sideLines(shown, "new").slice(first, last + 1);
  const [top, bottom] = [replaced[0], replaced.at(-1)] as [DiffLine, DiffLine];
  const hunk = block.diff.hunks.find(({ lines }) => lines.includes(top)) as Hunk;
  const at = hunk.lines.indexOf(top);
  if (!replaced.every((line, offset) => line.kind === "add" && hunk.lines[at + offset] === line)) {
    return { refusal: "A suggestion replaces added lines that stand together, and these do not." };
  }
  const texts = reindent(suggestion, replaced);
  if (!texts)
    return {
      refusal: "The author has changed the white space of these lines since. Suggest it again.",
    };

  const former = await applyPlan(plan, tree);
  const step = former.steps.find(({ change }) => change.block === block);
  const weave = former.weaves().find(({ steps }) => step && steps.includes(step));
  if (step?.match?.side === "new") {
    return {
      refusal: "The code already has this diff. Change the code, and then update the plan from it.",
    };
  }
  const offset = shown.slice(0, shown.indexOf(top)).filter(({ kind }) => kind === "add").length;
  const woven =
    weave?.lines
      .filter(({ addedBy }) => addedBy === step)
      .slice(offset, offset + replaced.length) ?? [];
  const remover = woven.find(({ removedBy }) => removedBy)?.removedBy?.change.block;
  if (remover) {
    return {
      refusal: `The diff at line ${remover.line} changes these lines again, so the author has to make this change.`,
    };
  }

  const written = texts.map(
    (text, index): DiffLine => ({
      ...{ kind: "add", text, cr: top.cr },
      noNewline: index === texts.length - 1 ? bottom.noNewline : undefined,
    }),
  );
  const edited = await writeLines(
    plan,
    block,
    hunk,
    hunk.lines.toSpliced(at, replaced.length, ...written),
  );
  if ("refusal" in edited) return edited;
  if (!step || !weave || !woven[0]) return { text: edited.source };

  const { cr } = woven[0].line;
  const added = texts.map((text): WovenLine => ({ line: { text, cr }, addedBy: step }));
  const lines = weave.lines.flatMap((each) =>
    each === woven[0] ? added : woven.includes(each) ? [] : each,
  );
  return carryLaterDiffs(
    former,
    step,
    weave,
    { ...weave, lines },
    await applyPlan(edited, tree),
    tree,
  );
}

/** The suggested lines, moved in or out as far as the author has moved the lines that they replace. */
function reindent(
  { lines, quote: quoted }: Suggestion,
  present: readonly DiffLine[],
): readonly string[] | undefined {
  const pairs = present.map(({ text }, index) => [quoted?.[index] ?? text, text] as const);
  if (pairs.every(([seen, now]) => seen.trimEnd() === now.trimEnd())) return lines;
  const { from, to } = shiftBetween(...(pairs.find(([seen]) => seen.trim()) ?? ["", ""]));
  const shift = (text: string): string | undefined =>
    text.trim() === "" ? text : text.startsWith(from) ? to + text.slice(from.length) : undefined;
  if (!pairs.every(([seen, now]) => shift(seen)?.trimEnd() === now.trimEnd())) return undefined;
  const shifted = lines.flatMap((text) => shift(text) ?? []);
  return shifted.length === lines.length ? shifted : undefined;
}

async function writeLines(
  plan: Plan,
  block: DiffBlock,
  changed: Hunk,
  lines: DiffLine[],
): Promise<Plan | { refusal: string }> {
  const hunks = block.diff.hunks.map((hunk) => {
    const { header } = hunk;
    const at = header && header.oldStart - Math.min(1, header.oldCount);
    return { at, section: header?.section ?? "", lines: hunk === changed ? lines : hunk.lines };
  });
  const { parts, lost } = editBlock(plan.source, block, { hunks });
  if (lost.length > 0) {
    return {
      refusal:
        "It would remove all the lines of an annotation, so the author has to make this change.",
    };
  }
  const edited = await rereadPlan(plan, applyEdits(plan.source, parts.flat(), []).text);
  const error = edited.problems.find(({ severity }) => severity === "error");
  return error ? { refusal: `It would break the plan: ${error.message}.` } : edited;
}

/** Rewrites the diffs that count from the changed lines or show them, and checks the whole. */
async function carryLaterDiffs(
  former: Outcome,
  own: Step,
  weave: Weave,
  changed: Weave,
  current: Outcome,
  tree: Tree,
): Promise<Accepted> {
  const blockNow = new Map(
    former.plan.blocks.map((block, index) => [block, current.plan.blocks[index]]),
  );
  const later = [...transitionsOf(changed)]
    .slice(changed.steps.indexOf(own) + 1)
    .filter(([step]) => step.match);
  const diffs = rewritesOf(weave, later).map(({ step, ...rest }) => {
    const block = blockNow.get(step.change.block) as DiffBlock;
    return { ...rest, step: { ...step, change: { ...step.change, block } } };
  });
  const snippets = await snippetVersions(
    current,
    rewritesOf(weave, transitionsOf(changed)),
    async (version) => version,
  );
  const { plan, changes } = await rewritePlan(current, { diffs, snippets });
  const tolerated = diffsIn(former, "conflict").length;
  const [problem] = await checkResult(
    await applyPlan(plan, tree),
    [versionWith(changed)],
    tolerated,
  );
  if (problem || changes.some(({ lost }) => lost.length > 0)) {
    return {
      refusal:
        "The rest of the plan cannot be made to follow it, so the author has to make this change.",
    };
  }
  return { text: plan.source };
}
