import type { Problem, Tree } from "@plandiff/core";
import { allBlocks, type Block, createDocument, type DiffBlock } from "@plandiff/plan";
import {
  type FileVersion,
  isCertain,
  type Match,
  type Outcome,
  pathsOf,
  readTargets,
  reportOnBlock,
  type Step,
  type TextFile,
  versionWith,
} from "@plandiff/verify";
import { editBlock } from "../block/edit-block.ts";
import { addContext, unprovableOnceApplied } from "./more-context.ts";
import { offerHeaders, offerStartLine } from "./offer-numbers.ts";
import { createOffers, type Offers } from "./offers.ts";
import type { Refusal } from "./place-loosely.ts";
import { type RepairedDiff, repairDiff } from "./repair-diff.ts";
import { resolveAnnotation } from "./text-annotations.ts";

/** An outcome whose problems have the repairs that the code proves. */
export interface Repairable extends Outcome {
  /** All that `--fix` can do. A headerless diff is no problem, but gets a header. */
  repairs: Problem[];
}

/**
 * Adds the repairs that only the code proves to an outcome's problems. With `addsContext`, it also
 * offers more context to diffs that would be ambiguous once applied.
 */
export async function offerRepairs(
  outcome: Outcome,
  tree: Tree,
  addsContext = false,
): Promise<Repairable> {
  const offers = createOffers(outcome.plan, outcome.problems);
  for (const step of outcome.steps) offerHeaders(offers, outcome, step);
  for (const result of outcome.results) offerStartLine(offers, result);
  await repairDiffs(offers, outcome, tree, addsContext);
  resolveAnnotations(offers, outcome);
  const { problems, silent } = offers;
  return {
    ...outcome,
    problems,
    repairs: [...problems.filter(({ edits }) => edits?.length), ...silent.problems],
  };
}

async function repairDiffs(
  offers: Offers,
  outcome: Outcome,
  tree: Tree,
  addsContext: boolean,
): Promise<void> {
  const { plan, steps } = outcome;
  const stepOf = new Map(steps.map((step) => [step.change.block, step]));
  const isBroken = (block: DiffBlock): boolean =>
    !stepOf.get(block)?.match || block.diff.hunks.some(({ lines }) => lines.length === 0);
  const thin = addsContext ? unprovableOnceApplied(outcome) : new Set();
  const diffs = [...stepOf.keys(), ...plan.malformed].filter(
    (block) => !offers.taken.has(block) && (isBroken(block) || thin.has(block)),
  );
  const { targets, files } = await readTargets(
    createDocument(plan.source),
    diffs,
    tree,
    allBlocks(plan),
  );
  for (const [block, target] of targets) {
    if (block.type !== "diff" || target.type !== "files") continue;
    const path = target.paths.old ?? "";
    const isCopy = block.diff.status === "copied" && files.has(path);
    const { file } = (isCopy ? undefined : versionAbove(outcome, block, path)) ?? {
      file: files.get(path),
    };
    const step = stepOf.get(block);
    if (isBroken(block)) offerDiff(offers, block, file);
    else if (file && step?.match?.side === "old") offerContext(offers, step, step.match, file);
  }
}

/** The file at a path as the diffs above a block leave it, if any diff is about that path. */
function versionAbove({ weaves }: Outcome, { line }: Block, path: string): FileVersion | undefined {
  const isMade = ({ change, match }: Step): boolean =>
    match?.side === "new" || change.block.line < line;
  const versions = weaves()
    .filter((weave) => pathsOf(weave).includes(path))
    .map((weave) => versionWith(weave, weave.steps.filter(isMade)));
  return versions.length > 0
    ? (versions.find((each) => each.path === path && each.file) ?? { path })
    : undefined;
}

function offerContext(offers: Offers, step: Step, match: Match, file: TextFile): void {
  const { block, hunks } = step.change;
  // Context that another diff changes is not in the file as this one quotes it.
  const isWhole = hunks.every(
    ({ lines }, index) => lines.length === block.diff.hunks[index]?.lines.length,
  );
  const wider = isWhole && isCertain(step) && addContext(block, match, file);
  const repair = wider && take(offers, block, wider);
  if (!repair || "reason" in repair) return;
  const message = "Found context so thin that the diff would be ambiguous once it is applied";
  reportOnBlock(offers.silent, block, { rule: "ambiguous-match", message, ...repair });
}

function offerDiff(offers: Offers, block: DiffBlock, file: TextFile | undefined): void {
  const { problems } = offers;
  const { end } = block.fence.span;
  const errors = offers.indexesOf(block).filter((index) => {
    const { rule, severity, fenceLine, place } = problems[index] as Problem;
    return severity === "error" && place.start.offset < end && (fenceLine || rule === "conflict");
  });
  const index = errors.find((each) => problems[each]?.rule !== "hunk-header") ?? errors[0] ?? -1;
  const problem = problems[index];
  const repaired = problem && repairDiff(block, file);
  if (!problem || !repaired) return;
  const repair = "hunks" in repaired ? take(offers, block, repaired) : repaired;
  if (!("reason" in repair)) problems[index] = { ...problem, ...repair };
  else if (problem.rule !== "conflict" || !repair.isConflict) {
    const hint = `The code does not settle how to repair this diff: ${repair.reason}.`;
    problems[index] = { ...problem, hint: problem.hint ? `${problem.hint} ${hint}` : hint };
  }
}

function take(
  { source, taken }: Offers,
  block: DiffBlock,
  { hunks, changes }: RepairedDiff,
): Pick<Problem, "edits" | "editSummary"> | Refusal {
  const { parts, lost } = editBlock(source, block, { hunks });
  if (lost.length > 0)
    return {
      reason:
        'an annotation is on lines that would no longer stand together, so write `on="…"` there',
    };
  taken.add(block);
  const clauses = new Intl.ListFormat("en-GB").format(changes);
  return {
    edits: parts.flat(),
    editSummary: `${clauses.charAt(0).toUpperCase()}${clauses.slice(1)}.`,
  };
}

function resolveAnnotations(offers: Offers, { plan, results }: Outcome): void {
  const inConflict = new Set(
    results.flatMap(({ block, state }) => (state === "conflict" ? block : [])),
  );
  for (const block of plan.flawed) {
    const isNumbered = block.type === "snippet" || block.diff.hunks.every(({ header }) => header);
    if (!isNumbered || offers.taken.has(block) || inConflict.has(block)) continue;
    for (const annotation of block.textAnnotations) {
      const isOwn = ({ rule, place }: Problem): boolean =>
        rule === "annotation-text" && place.start.offset === annotation.on.start;
      offers.attach(block, isOwn, resolveAnnotation(offers.source, block, annotation));
    }
  }
}
