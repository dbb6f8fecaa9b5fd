import { realpathSync } from "node:fs";
import { basename, dirname, join, relative, resolve, sep } from "node:path";
import { CaptureError, changedPaths, openWorktree, type Version } from "@plandiff/capture";
import type { Problem, ReadEntry } from "@plandiff/core";
import { formatDiff } from "@plandiff/diff";
import type { Exclusions } from "./exclusions.ts";
import type { Code } from "./open-code.ts";
import { type Difference, findUnplanned } from "./unplanned.ts";
import type { PlanFile } from "./verify-plans.ts";

/** A change that no plan shows. */
export interface UnplannedChange {
  /** An absolute path. */
  file: string;
  problem: Problem;
  /** From what the plans give to what is there. */
  diff: string;
}

/** The changes between `base` and the code that none of the plans shows. */
export async function changesSince(
  base: Version,
  code: Code,
  plans: readonly PlanFile[],
  exclusions: Exclusions,
): Promise<UnplannedChange[]> {
  const root = realpathSync.native(code.folder);
  const planFiles = new Set(plans.flatMap(({ path }) => namesIn(root, path)));
  const isExcluded = (path: string): boolean => planFiles.has(path) || exclusions.has(path);

  const current = code.commit ?? (await openWorktree({ folder: root }, isExcluded));
  try {
    if (base.listing.size === 0 && current.listing.size === 0) {
      throw new CaptureError(`--since has nothing to compare: git sees no file in ${root}`);
    }
    const changed = changedPaths(base, current);
    // A plan may create a file that git ignores, and that is only in the folder.
    const readCurrent: ReadEntry = async (path) => {
      const entry = await current.read(path);
      return entry.type === "missing" && !base.listing.has(path) ? code.read(path) : entry;
    };
    const changes = await findUnplanned({
      plans: plans.map(({ plan }) => plan),
      readBase: exclusions.watch(base.read),
      readCurrent: exclusions.watch(readCurrent),
      changed,
      isExcluded,
    });
    // Only now is it known which of them are submodules.
    return changes.filter(({ path }) => !isExcluded(path)).map((change) => describe(root, change));
  } finally {
    if (current !== code.commit) await current.close();
  }
}

function describe(root: string, { path, diff, problem }: Difference): UnplannedChange {
  const text = formatDiff(diff, { oldPath: path, newPath: path });
  return { file: join(root, path), problem, diff: text };
}

/** A plan's path from the root, and that of the file it leads to if it is a link. */
function namesIn(root: string, plan: string | undefined): string[] {
  if (plan === undefined) return [];
  try {
    const own = join(realpathSync.native(dirname(resolve(plan))), basename(plan));
    const paths = [own, realpathSync.native(plan)];
    return paths.map((path) => relative(root, path).replaceAll(sep, "/"));
  } catch {
    // A pipe, as from `<(…)`, has no real path.
    return [];
  }
}
