import { realpathSync } from "node:fs";
import { basename, dirname, join, relative, resolve, sep } from "node:path";

/** A plan's path from the root, and that of the file it leads to if it is a link. */
export function namesIn(root: string, plan: string): string[] {
  try {
    const own = join(realpathSync.native(dirname(resolve(plan))), basename(plan));
    const paths = [own, realpathSync.native(plan)];
    return paths.map((path) => relative(root, path).replaceAll(sep, "/"));
  } catch {
    // A pipe, as from `<(…)`, has no real path.
    return [];
  }
}
