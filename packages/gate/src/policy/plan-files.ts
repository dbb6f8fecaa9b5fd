import { posix } from "node:path";
import { type Entry, hasErrors, matchesPatterns, type Tree } from "@plandiff/core";
import {
  allBlocks,
  isMarkdownPath,
  isMarkdownPlan,
  maxPlanBytes,
  type Plan,
  planTooLarge,
  readPlan,
  unreadablePlan,
} from "@plandiff/plan";
import { decodeText, UsageError } from "@plandiff/system";
import type { Versions } from "../change/versions.ts";
import { changedLinesOf } from "../origin/changed-lines.ts";

/** A plan, and its path from the root. */
export interface PlanAt {
  path: string;
  plan: Plan;
}

/** A plan before and after a change. It has both unless the change adds or deletes it. */
export interface PlanVersions {
  base?: PlanAt;
  current?: PlanAt;
}

/**
 * Reads the plans that some paths from the root name, in both versions of the code. A plan that the
 * change moves is one plan.
 */
export async function readPlanFiles(
  paths: readonly string[],
  versions: Versions,
): Promise<PlanVersions[]> {
  const matchesGlob = matchesPatterns(paths.map((path) => `/${path}`));
  const isInside = (file: string): boolean =>
    paths.some((path) => path === "" || `${file}/`.startsWith(`${path}/`)) || matchesGlob(file);
  const changed = new Set(versions.changed);
  const found: PlanVersions[] = [];
  for (const path of versions.paths.filter((file) => /\.mdx?$/i.test(file) && isInside(file))) {
    const isNamed = paths.includes(path);
    const base = await toPlan(path, await versions.base.read(path), isNamed, false);
    const current = await (changed.has(path) || !base
      ? toPlan(path, await versions.current.read(path), isNamed || base !== undefined, true)
      : base);
    if (base || current) found.push({ base, current });
  }
  return joinMoves(found);
}

/** The plan that some version of the code has at a path. */
export async function readPlanAt(path: string, read: Tree): Promise<Plan | undefined> {
  return (await toPlan(path, await read.read(path), true, false))?.plan;
}

async function toPlan(
  path: string,
  entry: Entry,
  isNamed: boolean,
  mustBeText: boolean,
): Promise<PlanAt | undefined> {
  if (entry.type !== "file") return undefined;
  const needsDiffFence = isMarkdownPath(path) && !isNamed;
  if (entry.bytes.length > maxPlanBytes) {
    return needsDiffFence ? undefined : { path, plan: unreadablePlan("", [planTooLarge()]) };
  }
  const decoded = decodeText(entry.bytes);
  const text = "text" in decoded ? decoded.text : entry.bytes.toString("latin1");
  if (needsDiffFence && !(await isMarkdownPlan(text))) return undefined;
  if ("error" in decoded && mustBeText) {
    throw new UsageError(`cannot read ${path}: ${decoded.error}. Save it as UTF-8.`);
  }
  if ("error" in decoded) return undefined;
  const plan = await readPlan(text, { path });
  // A page that holds no diff is no plan, and a change to it counts like any other.
  const isPlan = allBlocks(plan).some(({ type }) => type === "diff") || hasErrors(plan.problems);
  return isPlan ? { path, plan } : undefined;
}

/** Pairs deleted and added plans by the strongest thing that they have in common. */
function joinMoves(found: PlanVersions[]): PlanVersions[] {
  const keys: ((file: PlanAt) => string)[] = [
    ({ plan }) => plan.source,
    ({ plan }) => changedLinesOf(allBlocks(plan)),
    ({ path }) => posix.parse(path).name,
  ];
  for (const keyOf of keys) {
    const deleted = new Map(
      found.flatMap((each) => (each.base && !each.current ? [[keyOf(each.base), each]] : [])),
    );
    for (const added of found) {
      if (!added.current || added.base || deleted.size === 0) continue;
      const key = keyOf(added.current);
      const former = deleted.get(key);
      if (!former) continue;
      [added.base, former.base] = [former.base, undefined];
      deleted.delete(key);
    }
  }
  return found.filter(({ base, current }) => base || current);
}
