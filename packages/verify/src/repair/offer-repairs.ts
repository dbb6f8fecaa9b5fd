import type { Problem, ReadEntry } from "@plandiff/core";
import {
  allBlocks,
  type Block,
  createDocument,
  type DiffBlock,
  type Document,
  lastAtMost,
} from "@plandiff/plan";
import { readTargets } from "../code/targets.ts";
import { copyFiles, type TextFile } from "../code/text-file.ts";
import type { Comparison } from "../compare-plan.ts";
import { type Change, copiesFirst } from "../match/change.ts";
import { isGuess, type Match } from "../match/match-change.ts";
import { swapSides } from "../match/swap-sides.ts";
import { reportOnBlock } from "../report/report-at.ts";
import { addContext, unprovableOnceApplied } from "./more-context.ts";
import { type RepairedDiff, repairDiff } from "./repair-diff.ts";
import { resolveAnnotation } from "./text-annotations.ts";
import { writeHunks } from "./write-hunks.ts";

/** A comparison's problems and repairs, which an offer changes in place. */
interface Offers {
  source: string;
  problems: Problem[];
  /** The repairs of what is no problem. */
  silent: Document;
  /** The problems of each block, by their index. */
  indexesOf(block: Block): number[];
  /** The blocks that have a repair. A second one would rest on lines that are about to change. */
  taken: Set<Block>;
}

/**
 * Adds the repairs that only the code proves to a comparison's problems. With `addsContext`, it also
 * offers more context to diffs that would be ambiguous once applied.
 */
export async function offerRepairs(
  comparison: Comparison,
  read: ReadEntry,
  addsContext: boolean,
): Promise<Comparison> {
  const { plan } = comparison;
  const blocks = allBlocks(plan);
  const problems = [...comparison.problems];
  const own = byBlock(blocks, problems);
  const repairs = comparison.repairs.filter(({ edits }) => edits?.length);
  const offers: Offers = {
    source: plan.source,
    problems,
    silent: createDocument(plan.source),
    indexesOf: (block) => own.get(block) ?? [],
    taken: new Set(byBlock(blocks, repairs).keys()),
  };
  await repairDiffs(offers, comparison, read, addsContext);
  resolveAnnotations(offers, comparison);
  const added = problems.filter(
    (problem, index) => problem.edits && problem !== comparison.problems[index],
  );
  return { ...comparison, problems, repairs: [...repairs, ...added, ...offers.silent.problems] };
}

/** Goes through the diffs in order, so that each meets its file as the diffs above leave it. */
async function repairDiffs(
  offers: Offers,
  comparison: Comparison,
  read: ReadEntry,
  addsContext: boolean,
): Promise<void> {
  const { plan, steps } = comparison;
  const stepOf = new Map(steps.map((step) => [step.change.block, step]));
  const isBroken = (block: DiffBlock): boolean =>
    !stepOf.get(block)?.match || block.diff.hunks.some(({ lines }) => lines.length === 0);
  const diffs = [...stepOf.keys(), ...plan.malformed].sort((a, b) => a.line - b.line);
  const thin = addsContext ? unprovableOnceApplied(comparison) : new Set();
  if (thin.size === 0 && !diffs.some(isBroken)) return;

  const { targets, files: before } = await readTargets(createDocument(plan.source), diffs, read);
  const files = copyFiles(before);
  const changes = diffs.flatMap((block) => {
    const target = targets.get(block);
    return target?.type === "files" ? { block, paths: target.paths } : [];
  });
  for (const { block, paths } of copiesFirst(changes, before)) {
    const file = files.get(paths.old ?? "");
    const { change, match } = stepOf.get(block) ?? {};
    const isFree = !offers.taken.has(block);
    if (isFree && isBroken(block)) offerDiff(offers, block, file);
    if (!change || match?.side !== "old") continue;
    if (isFree && file && thin.has(block)) offerContext(offers, change, match, file);
    swapSides(change, files, match);
  }
}

function offerContext(offers: Offers, change: Change, match: Match, file: TextFile): void {
  const { block, hunks } = change;
  // Context that another diff changes is not in the file as this one quotes it.
  const isWhole = hunks.every(
    ({ lines }, index) => lines.length === block.diff.hunks[index]?.lines.length,
  );
  const wider = isWhole && !isGuess(change, match) && addContext(block, match, file);
  if (!wider) return;
  reportOnBlock(offers.silent, block, {
    rule: "ambiguous-match",
    message: "Found context so thin that the diff would be ambiguous once it is applied",
    ...take(offers, block, wider),
  });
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
  if ("hunks" in repaired) {
    problems[index] = { ...problem, ...take(offers, block, repaired) };
  } else if (problem.rule !== "conflict" || !repaired.isConflict) {
    const hint = `The code does not settle how to repair this diff: ${repaired.reason}.`;
    problems[index] = { ...problem, hint: problem.hint ? `${problem.hint} ${hint}` : hint };
  }
}

function take(
  { source, taken }: Offers,
  block: DiffBlock,
  { hunks, changes }: RepairedDiff,
): Pick<Problem, "edits" | "editSummary"> {
  taken.add(block);
  const clauses = new Intl.ListFormat("en-GB").format(changes);
  return {
    edits: writeHunks(source, block, hunks),
    editSummary: `${clauses.charAt(0).toUpperCase()}${clauses.slice(1)}.`,
  };
}

function resolveAnnotations(offers: Offers, { plan, results }: Comparison): void {
  const { source, problems, taken } = offers;
  const inConflict = new Set(
    results.flatMap(({ block, state }) => (state === "conflict" ? block : [])),
  );
  for (const block of plan.flawed) {
    const isNumbered = block.type === "snippet" || block.diff.hunks.every(({ header }) => header);
    if (!isNumbered || taken.has(block) || inConflict.has(block)) continue;
    for (const annotation of block.textAnnotations) {
      for (const index of offers.indexesOf(block)) {
        const problem = problems[index] as Problem;
        if (
          problem.rule !== "annotation-text" ||
          problem.place.start.offset !== annotation.on.start
        )
          continue;
        problems[index] = { ...problem, ...resolveAnnotation(source, block, annotation) };
      }
    }
  }
}

/** For each block that has any of the problems, their indexes. The blocks are in order. */
function byBlock(blocks: readonly Block[], problems: readonly Problem[]): Map<Block, number[]> {
  const starts = blocks.map(({ node }) => node.position?.start.offset ?? 0);
  const found = new Map<Block, number[]>();
  for (const [index, { place }] of problems.entries()) {
    const block = blocks[lastAtMost(starts, place.start.offset)];
    if (!block || place.start.line > block.endLine) continue;
    const indexes = found.get(block) ?? [];
    indexes.push(index);
    found.set(block, indexes);
  }
  return found;
}
