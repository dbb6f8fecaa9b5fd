import { realpathSync } from "node:fs";
import { basename, dirname, join, relative, resolve, sep } from "node:path";
import { changedPaths, openWorktree, type Version } from "@plandiff/capture";
import type { ReadEntry } from "@plandiff/core";
import { formatDiff } from "@plandiff/diff";
import { findUnplanned, type UnplannedChange } from "@plandiff/verify";
import { UsageError } from "../exit.ts";
import { displayPath, standardStream } from "../files/display-path.ts";
import type { ChangeReport } from "../reporters/report.ts";
import type { Code } from "./verify-code.ts";
import type { Exclusions } from "./verify-exclude.ts";

/** The changes between `base` and the code that none of the plans shows. */
export async function changesSince(
  base: Version,
  code: Code,
  plans: readonly { path: string; source: string }[],
  exclusions: Exclusions,
): Promise<ChangeReport[]> {
  const root = realpathSync.native(code.folder);
  const planFiles = new Set(plans.flatMap(({ path }) => namesIn(root, path)));
  const isExcluded = (path: string): boolean => planFiles.has(path) || exclusions.has(path);

  const current = code.commit ?? (await openWorktree({ folder: root }, isExcluded));
  try {
    if (base.listing.size === 0 && current.listing.size === 0) {
      throw new UsageError(`--since has nothing to compare: git sees no file in ${root}`);
    }
    const changed = changedPaths(base, current);
    // A plan may create a file that git ignores, and that is only in the folder.
    const readCurrent: ReadEntry = async (path) => {
      const entry = await current.read(path);
      return entry.type === "missing" && !base.listing.has(path) ? code.read(path) : entry;
    };
    const changes = await findUnplanned({
      plans: plans.map(({ source }) => source),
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

function describe(root: string, { path, diff, problem }: UnplannedChange): ChangeReport {
  const text = formatDiff(diff, { oldPath: path, newPath: path });
  return { file: displayPath(join(root, path)), problem, diff: text };
}

/** A plan's path from the root, and that of the file it leads to if it is a link. */
function namesIn(root: string, plan: string): string[] {
  if (plan === standardStream) return [];
  try {
    const own = join(realpathSync.native(dirname(resolve(plan))), basename(plan));
    const paths = [own, realpathSync.native(plan)];
    return paths.map((path) => relative(root, path).replaceAll(sep, "/"));
  } catch {
    // A pipe, as from `<(…)`, has no real path.
    return [];
  }
}
