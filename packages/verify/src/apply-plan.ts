import type { Problem, Tree } from "@plandiff/core";
import {
  type Block,
  createDocument,
  type Plan,
  reportBareDiffs,
  sortedProblems,
} from "@plandiff/plan";
import { withFiles } from "./files/entries.ts";
import type { Files, TextFile } from "./files/text-file.ts";
import { type EntryResult, verifyEntries } from "./listed-files.ts";
import { type Paths, toChange } from "./match/change.ts";
import { isGuess } from "./match/match-change.ts";
import { replay, type Step, type Trace, type TraceOptions, traceChanges } from "./match/trace.ts";
import { reportCollisions } from "./report/collision.ts";
import { reportConflict } from "./report/conflict.ts";
import { reportElidedCode } from "./report/elided-code.ts";
import { reportEncoding } from "./report/encoding.ts";
import { reportPlacement } from "./report/placement.ts";
import { verifySnippet } from "./report/snippet.ts";
import { readTargets, type Target } from "./targets.ts";
import { type Weave, weaveTrace } from "./weave/weave.ts";

/** A state that a whole plan can be expected to be in. */
export type ExpectedState = "pending" | "applied";

/** How a block stands. A snippet whose lines are in its file is `applied`. */
export type BlockResult = {
  block: Block;
  paths: Paths;
  /** For a snippet that is elsewhere in its file, and only there, the index of its first line. */
  movedTo?: number;
} & (
  | {
      state: ExpectedState;
      /** It fits more than one place or both states, or may only seem to be applied. */
      guessed?: boolean;
    }
  | { state: "conflict" }
  | { state: "skipped"; reason: string; isSubmodule?: boolean }
);

/** How to apply a plan. */
export interface ApplyOptions extends Omit<TraceOptions, "prefer"> {
  /** The state to take where the files fit both, and to explain a conflict by. */
  expect?: ExpectedState;
  /** Which version of the code this is, as in ` at main`. */
  where?: string;
  /** Another version of the code that a snippet may quote. */
  alsoQuotable?: Tree;
}

/** What comes of applying a plan to a tree. */
export interface Outcome {
  plan: Plan;
  /** Those of `check` too. */
  problems: Problem[];
  /** One for each block that names a file and could be read, in order. */
  results: BlockResult[];
  /** One for each entry of the plan's lists, in order. */
  entries: EntryResult[];
  /** How each diff that was compared stands. */
  steps: Step[];
  /** The files that the plan names, as they are and with its pending diffs applied. */
  before: Files;
  after: Files;
  /** The tree with the pending diffs applied. */
  tree(): Tree;
  /** Each file through all its diffs, which gives the file before and after any of them. */
  weaves(): Weave[];
}

/** Applies a plan to a tree: finds how each block stands, and makes the diffs that are pending. */
export async function applyPlan(
  plan: Plan,
  tree: Tree,
  options: ApplyOptions = {},
): Promise<Outcome> {
  const document = createDocument(plan.source, plan.problems);
  reportBareDiffs(document, plan);
  const blocks = [...plan.blocks, ...plan.flawed]
    .filter((block) => block.file !== undefined)
    .sort((a, b) => a.line - b.line);
  const { targets, files: before } = await readTargets(document, blocks, tree);
  const changes = [...targets].flatMap(([block, target]) =>
    block.type === "diff" && target.type === "files" ? toChange(block, target.paths) : [],
  );
  const expected = options.expect && (options.expect === "applied" ? "new" : "old");
  const traces = traceChanges(changes, before, { ...options, prefer: expected ?? "old" });
  const steps = traces.flatMap((trace) => trace.steps);
  const after = filesAfter(before, traces);

  for (const trace of traces.filter(({ steps }) => steps.some((step) => !step.match))) {
    for (const { conflict, files, when } of replay(trace)) {
      const moment = { files, when: `${options.where ?? ""}${when}` };
      if (conflict) reportConflict(document, conflict.change, moment, expected);
    }
  }
  for (const step of steps) {
    if (!step.match) continue;
    reportPlacement(document, step.change, step.match);
    if (step.match.side !== "old") continue;
    reportEncoding(document, step.change, after);
    reportElidedCode(document, step.change, before);
  }

  const stepOf = new Map<Block, Step>(steps.map((step) => [step.change.block, step]));
  for (const block of reportCollisions(document, steps, before, after)) stepOf.delete(block);
  const results: BlockResult[] = [];
  for (const [block, target] of targets) {
    if (block.type === "diff" || target.type !== "files") {
      results.push(resultOf(block, target, stepOf.get(block)));
      continue;
    }
    const path = target.paths.new ?? "";
    const { alsoQuotable = tree } = options;
    const first = await readTargets(createDocument(plan.source), [block], alsoQuotable);
    const versions = (): Iterable<TextFile> => versionsOf(path, [first.files, before], traces);
    const { isFound, movedTo } = verifySnippet(document, block, path, versions);
    results.push({ block, paths: target.paths, movedTo, state: isFound ? "applied" : "conflict" });
  }

  const diffs = results.filter(({ block }) => block.type === "diff");
  const entries = await verifyEntries(document, plan, tree, diffs, {
    moment: options.isBase ? "pending" : options.expect,
    where: options.where,
  });

  let weaves: Weave[] | undefined;
  return {
    ...{ plan, problems: sortedProblems(document), results, entries, steps, before, after },
    tree: () => withFiles(tree, before, after),
    weaves: () => (weaves ??= traces.flatMap(weaveTrace)),
  };
}

function resultOf(block: Block, target: Target, step: Step | undefined): BlockResult {
  if (target.type === "refused") return { block, paths: {}, state: "conflict" };
  const { paths } = target;
  if (target.type === "skipped") {
    return {
      block,
      paths,
      state: "skipped",
      reason: target.reason,
      isSubmodule: target.isSubmodule,
    };
  }
  if (!step?.match) return { block, paths, state: "conflict" };
  const state = step.match.side === "old" ? "pending" : "applied";
  return { block, paths, state, guessed: isGuess(step.change, step.match) };
}

function filesAfter(before: Files, traces: readonly Trace[]): Files {
  const after = new Map(before);
  for (const trace of traces.filter(({ steps }) =>
    steps.some((step) => step.match?.side === "old"),
  )) {
    for (const path of trace.before.keys()) after.delete(path);
    for (const [path, file] of trace.after) after.set(path, file);
  }
  return after;
}

/** A file as it is, then at each point before and after the plan's diffs. */
function* versionsOf(path: string, known: Files[], traces: readonly Trace[]): Generator<TextFile> {
  yield* known.flatMap((files) => files.get(path) ?? []);
  const own = traces.find(({ steps }) =>
    steps.some(({ change }) => Object.values(change.paths).includes(path)),
  );
  for (const { files } of own ? replay(own) : []) {
    const file = files.get(path);
    if (file) yield file;
  }
}
