import { type Problem, quote } from "@plandiff/core";
import { type Block, createDocument, type Document } from "@plandiff/plan";
import { verifyAndFix } from "@plandiff/rewrite";
import {
  applyPlan,
  diffsIn,
  pathsOf,
  reportOnBlock,
  type Weave,
  withUnexpectedStates,
} from "@plandiff/verify";
import type { Versions } from "./change/versions.ts";
import { diffPaths } from "./origin/find-origin.ts";
import { placePlan } from "./origin/place-plan.ts";
import { diffKeys, diffsOf } from "./origin/same-diffs.ts";
import type { TracedPlan } from "./origin/trace-plan.ts";
import type { PlanCase } from "./read-case.ts";

/**
 * The problems of a plan that must be pending in the result. Diffs that landed earlier and binary
 * files are let be, and a diff whose context has only moved on since its origin is a warning.
 */
export async function problemsIfNotPending(
  present: TracedPlan,
  { edit, formerStatus, file }: PlanCase,
  versions: Versions,
): Promise<Problem[]> {
  const { base, current } = versions;
  // The letters of a plan that is under way may be fulfilled already.
  const plan = formerStatus === "in-progress" ? { ...present.plan, lists: [] } : present.plan;
  const outcome = await verifyAndFix(plan, current, { expect: "pending" });
  const onBase = await placePlan(present, base, { renamesSince: base.renamesSince });
  const landed = new Set<Block>(
    edit === "added" ? [] : [...onBase.landed].map(({ change }) => change.block),
  );
  const followed =
    present.origin && (await placePlan(present, current, { renamesSince: current.renamesSince }));
  const stillPending = new Set<Block>(
    [...(followed?.pending ?? [])].map(({ change }) => change.block),
  );
  const stale = diffsIn(outcome, "conflict").filter(({ block }) => stillPending.has(block));

  const excused = [...landed, ...stale.map(({ block }) => block)];
  const isExcused = ({ rule, place: { start } }: Problem): boolean =>
    rule === "conflict" &&
    excused.some(({ line, endLine }) => start.line >= line && start.line <= endLine);
  const document = createDocument(
    plan.source,
    outcome.problems.filter((problem) => !isExcused(problem)),
  );
  if (stale[0]) reportStale(document, stale[0].block, file.current?.path);
  const results = outcome.results.filter(
    ({ block, state }) => state !== "skipped" && !landed.has(block),
  );
  return withUnexpectedStates(
    { ...outcome, problems: document.problems, results },
    "pending",
    () => false,
  );
}

/** A warning if the change is to a file of an open plan's diff, and the plan needs attention there. */
export async function warnIfStale(
  { standing, texts: [former], file }: PlanCase,
  present: TracedPlan,
  versions: Versions,
): Promise<Problem[]> {
  const { plan } = present;
  const changed = new Set(versions.changed);
  const document = createDocument(plan.source);
  const onBase = await placePlan(former ?? present, versions.base, {
    renamesSince: versions.base.renamesSince,
  });
  const isTouched = (weave: Weave): boolean => pathsOf(weave).some((path) => changed.has(path));
  const [first] = diffsOf(plan);
  if (
    standing === "stuck" &&
    first &&
    (onBase.weaves.some(isTouched) || diffPaths(plan).some((path) => changed.has(path)))
  ) {
    reportOnBlock(document, first, {
      rule: "stale-plan",
      message:
        "Found a change to a file of this plan, which never landed and no longer fits the code, expected a plan that the change can be checked against",
      hint: "Revise the plan, or give it `status: abandoned`.",
    });
    return document.problems;
  }
  const keys = diffKeys(onBase.outcome.plan);
  const open = new Set(
    onBase.weaves
      .filter(isTouched)
      .flatMap(({ steps }) =>
        steps.flatMap((step) => (onBase.pending.has(step) ? keys.get(step.change.block) : [])),
      ),
  );
  const own = diffKeys(plan);
  const conflicts =
    open.size === 0
      ? []
      : diffsIn(await applyPlan(plan, versions.current, { expect: "pending" }), "conflict");
  const broken = conflicts.find(({ block }) => block.type === "diff" && open.has(own.get(block)));
  if (broken) reportStale(document, broken.block, file.current?.path);
  return document.problems;
}

function reportStale(document: Document, block: Block, path = ""): void {
  reportOnBlock(document, block, {
    rule: "stale-plan",
    message: `Found a change next to the lines that this open plan changes in ${quote(block.file ?? "")}, expected the plan to fit the code`,
    hint: `Run ${quote(`plandiff rebase ${path}`)}, settle any conflict, and commit the plan.`,
  });
}
