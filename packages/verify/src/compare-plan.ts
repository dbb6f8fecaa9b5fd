import { type Problem, quote, type Side } from "@plandiff/core";
import {
  type Block,
  createDocument,
  type Document,
  type Plan,
  sortedProblems,
} from "@plandiff/plan";
import type { Change } from "./change.ts";
import { reportConflict } from "./conflict.ts";
import { isGuess, type Match } from "./match.ts";
import { reportDoubts } from "./placement-warnings.ts";
import { renumberHunks } from "./renumber.ts";
import { reportOnBlock, reportOnHunk } from "./report.ts";
import { guardReader, type ReadEntry, type Tree } from "./repository.ts";
import { verifySnippet } from "./snippet.ts";
import { traceFiles } from "./states.ts";
import { readTargets } from "./targets.ts";

/** A state that a whole plan can be expected to be in. */
export type ExpectedState = "pending" | "applied";

/** How a block stands. A snippet whose lines are in its file is `applied`. */
export type BlockResult = { block: Block; paths: Partial<Record<Side, string>> } & (
  | {
      state: ExpectedState;
      /** It fits more than one place or both states, or may only seem to be applied. */
      guessed?: boolean;
    }
  | { state: "conflict" }
  | { state: "skipped"; reason: string }
);

/** How to verify a plan. */
export interface CompareOptions {
  /** Makes a diff in any other state an error. */
  expect?: ExpectedState;
  /** Tells which files may be `skipped` all the same. */
  isExcluded?(path: string): boolean;
}

/** A plan beside the code. */
export interface Comparison {
  /** Those of `check` too. */
  problems: Problem[];
  /** All that `--fix` can do. A headerless diff is no problem, but gets a header. */
  repairs: Problem[];
  /** One for each valid block that names a file, in order. */
  results: BlockResult[];
  /** The files that the plan names, as they are and with its pending diffs applied. */
  before: Tree;
  after: Tree;
}

const sideOf = { pending: "old", applied: "new" } as const;

/** Compares each block of a plan with the files that `read` gives. */
export async function comparePlan(
  plan: Plan,
  read: ReadEntry,
  options: CompareOptions = {},
): Promise<Comparison> {
  const document = createDocument(plan.source, plan.problems);
  const numbering = createDocument(plan.source);
  const blocks = [...plan.blocks, ...plan.unnumbered]
    .filter((block) => block.file !== undefined)
    .sort((a, b) => a.line - b.line);
  const { targets, tree: before } = await readTargets(document, blocks, guardReader(read));

  const results = new Map<Block, BlockResult>();
  const changes: Change[] = [];
  for (const [block, target] of targets) {
    if (target.type === "refused") results.set(block, { block, paths: {}, state: "conflict" });
    else if (target.type === "skipped") {
      results.set(block, { block, paths: target.paths, state: "skipped", reason: target.reason });
    } else if (block.type === "diff") {
      const hunks = block.diff.hunks.map((hunk) => ({ ...hunk, skipped: 0 }));
      changes.push({ block, paths: target.paths, hunks });
    }
  }

  const expected = options.expect && sideOf[options.expect];
  const { steps, after, versions } = traceFiles(changes, before, expected ?? "old");
  for (const step of steps) {
    const { block, paths } = step.change;
    if (step.match) {
      const state = step.match.side === "old" ? "pending" : "applied";
      results.set(block, { block, paths, state, guessed: isGuess(step.change, step.match) });
      reportPlaces(document, numbering, step.change, step.match);
    } else {
      results.set(block, { block, paths, state: "conflict" });
      reportConflict(document, step, expected, before);
    }
  }

  for (const [block, target] of targets) {
    if (block.type !== "snippet" || target.type !== "files") continue;
    const path = target.paths.new ?? "";
    const files = new Set(versions.flatMap((tree) => tree.get(path) ?? []));
    const found = verifySnippet(document, block, path, [...files]);
    results.set(block, { block, paths: target.paths, state: found ? "applied" : "conflict" });
  }

  const ordered = blocks.flatMap((block) => results.get(block) ?? []);
  for (const result of ordered) checkState(document, result, options);
  const sorted = sortedProblems(document);
  const repairs = [...sorted.filter(({ edits }) => edits), ...numbering.problems];
  return { problems: sorted, repairs, results: ordered, before, after };
}

function reportPlaces(document: Document, numbering: Document, change: Change, match: Match): void {
  const edits = renumberHunks(document.source, change, match);
  reportDoubts(document, change, match, edits);
  for (const [index, { header }] of change.hunks.entries()) {
    if (header || !edits) continue;
    const placeholder = document.problems.find(
      ({ rule, place }) =>
        rule === "hunk-header" && place.start.offset === edits[index]?.[0]?.start,
    );
    if (placeholder) placeholder.edits = edits[index];
    else {
      reportOnHunk(numbering, change.block, index, {
        rule: "needs-hunk-header",
        message: "Found a diff with no `@@` header",
        edits: edits[index],
      });
    }
  }
}

function checkState(
  document: Document,
  result: BlockResult,
  { expect, isExcluded }: CompareOptions,
): void {
  const { block, paths, state } = result;
  if (!expect || block.type !== "diff" || state === "conflict") return;
  if (result.state === "skipped") {
    if (Object.values(paths).some((path) => isExcluded?.(path))) return;
    reportOnBlock(document, block, {
      rule: "unexpected-state",
      message: `Found a diff that cannot be checked, since ${result.reason}, expected it ${expect}`,
      hint: "Look at it yourself, then name its file in `--exclude`.",
    });
  } else if (state !== expect || result.guessed) {
    const found = state === expect ? "only perhaps " : "";
    reportOnBlock(document, block, {
      rule: "unexpected-state",
      message: `Found the diff of ${quote(block.file)} ${found}${state}, expected it ${expect}`,
      hint: result.guessed
        ? "It fits the file in more than one way. Show more context."
        : undefined,
    });
  }
}
