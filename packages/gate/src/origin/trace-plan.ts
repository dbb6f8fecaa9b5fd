import type { Plan } from "@plandiff/plan";
import { readPlan, statusOf } from "@plandiff/plan";
import type { GitRepo, History } from "@plandiff/repo";
import { UsageError } from "@plandiff/system";
import { applyPlan, diffsIn, follow, type Step, stepsIn } from "@plandiff/verify";
import {
  diffPaths,
  findOrigin,
  findOwnCommit,
  hasFencesOf,
  isAtOwnNumbers,
  type Origin,
} from "./find-origin.ts";
import { diffKeys } from "./same-diffs.ts";

/** The commit that a change starts from, and what came before it. */
export interface Past {
  git: GitRepo;
  baseId: string;
  /** The base's history. It covers the plans' own paths, and those that their diffs name. */
  history(): Promise<History>;
}

/** One text of a plan. */
export interface PlanText {
  plan: Plan;
  /** Its path from the root, if it has one. */
  path?: string;
  /** The commit at which a reviewer approved it. */
  approvedAt?: string | null;
  /** The keys of the diffs that landed under another text of the plan. */
  landed?: ReadonlySet<string>;
}

/** A plan with what history says of it. */
export interface TracedPlan {
  plan: Plan;
  /** Absent if it fits no commit. */
  origin?: Origin;
  /** The keys of the diffs that the code has made since the plan was committed. They stay landed. */
  landed: ReadonlySet<string>;
}

/** Opens the past of a commit for some plans. Its history is only read if it is needed. */
export function openPast(git: GitRepo, baseId: string, texts: readonly PlanText[]): Past {
  const paths = texts.flatMap(({ plan, path }) => [...diffPaths(plan), ...(path ? [path] : [])]);
  let history: Promise<History> | undefined;
  return { git, baseId, history: () => (history ??= git.history(baseId, paths)) };
}

/**
 * Finds a plan's origin, and the diffs that have landed. `age` is that of the newest commit that may
 * have this text. Rejects if a shallow clone cannot tell.
 */
export async function tracePlan(text: PlanText, past: Past, age = 0): Promise<TracedPlan> {
  const { plan, path, approvedAt } = text;
  const landed = new Set(text.landed);
  if (diffPaths(plan).length === 0) return { plan, landed };
  const history = await past.history();
  const own = path === undefined ? undefined : await findOwnCommit(path, plan, history, age);
  if (path !== undefined && own !== undefined) {
    for (const key of await landedUnderEarlierText(path, own + 1, past)) landed.add(key);
  }
  const from = own ?? Math.max(0, history.ids.indexOf(await findForkPoint(text, past)));
  const committed = await findOrigin(plan, history, from, { isBase: own === undefined, landed });
  const origin = (await originAt(approvedAt, plan, landed, past)) ?? committed;
  if (own === undefined) return { plan, origin, landed };

  if (
    history.isCutShort &&
    own === history.ids.length - 1 &&
    !(origin && isAtOwnNumbers(origin.outcome))
  ) {
    const outcome = await applyPlan(plan, history.treeAt(own));
    if (origin || diffsIn(outcome, "conflict").length > 0) throw tooShallow(path ?? "");
  }
  if (!origin) return { plan, landed };
  const since = committed?.lastPending ?? own + 1;
  // A verdict may be from a branch, so what is applied at its commit need not have landed.
  const known = new Set([...landed, ...(committed ? appliedAt(committed) : [])]);
  return { plan, origin, landed: await findLandedSince(origin, history, since, known) };
}

/** A plan in progress may be revised, and what has landed of it stays landed. */
async function landedUnderEarlierText(
  path: string,
  age: number,
  past: Past,
): Promise<ReadonlySet<string>> {
  const entry = await (await past.history()).treeAt(age).read(path);
  const plan = entry.type === "file" ? await readPlan(entry.bytes.toString(), { path }) : undefined;
  return plan && statusOf(plan) === "in-progress"
    ? (await tracePlan({ plan, path }, past, age)).landed
    : new Set();
}

function appliedAt({ outcome }: Origin): string[] {
  const applied = outcome.steps.filter(({ match }) => match?.side === "new");
  return applied.map(({ change }) => diffKeys(outcome.plan).get(change.block) ?? "");
}

async function originAt(
  base: PlanText["approvedAt"],
  plan: Plan,
  landed: ReadonlySet<string>,
  { git }: Past,
): Promise<Origin | undefined> {
  const commit = base && (await git.find(base));
  return commit
    ? findOrigin(plan, await git.history(commit, diffPaths(plan)), 0, { landed })
    : undefined;
}

/** Where the branch on which a plan was written left the base's history. */
async function findForkPoint({ plan, path }: PlanText, { git, baseId }: Past): Promise<string> {
  const head = await git.find("HEAD");
  if (!head || head === baseId) return baseId;
  const last =
    path === undefined || path.startsWith("../") ? undefined : await git.lastChange(head, path);
  const isCommitted =
    last && (await hasFencesOf(plan, await (await git.commit(last)).read(path ?? "")));
  return (await git.mergeBase(isCommitted ? last : head, baseId)) ?? baseId;
}

/** Follows a plan into each version of its files that is newer than some age. */
async function findLandedSince(
  { outcome }: Origin,
  history: History,
  age: number,
  before: ReadonlySet<string>,
): Promise<Set<string>> {
  const keys = diffKeys(outcome.plan);
  const keyOf = (step: Step): string => keys.get(step.change.block) ?? "";
  const known = new Set(outcome.steps.filter((step) => before.has(keyOf(step))));
  for (const newer of history
    .changesTo(diffPaths(outcome.plan))
    .filter((each) => each < age)
    .reverse()) {
    const open = outcome.weaves().filter(({ steps }) => steps.some((step) => !known.has(step)));
    if (open.length === 0) break;
    for (const file of await follow(open, history.treeAt(newer), { known })) {
      for (const step of stepsIn(file, "landed")) known.add(step);
    }
  }
  return new Set([...before, ...[...known].map(keyOf)]);
}

/** The error for a plan whose history a shallow clone lacks. */
export function tooShallow(path: string): UsageError {
  return new UsageError(
    `cannot tell what became of ${path}: this clone is too shallow to have the commit that it was written for. Run \`git fetch --unshallow\`, or give actions/checkout \`fetch-depth: 0\`. If the plan is done, give it \`status: completed\` on the base branch.`,
  );
}
