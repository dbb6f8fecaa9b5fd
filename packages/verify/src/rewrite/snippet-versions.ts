import type { Comparison } from "../compare-plan.ts";
import type { FileVersion } from "./file-history.ts";
import type { Rewriting } from "./rewrite-plan.ts";

/**
 * Pairs each version of a file that a snippet may quote with the one that replaces it: the file as
 * the code has it, which `locate` finds again, and the file before and after each diff.
 */
export async function snippetVersions(
  { results, before }: Comparison,
  diffs: Rewriting["diffs"],
  locate: (version: FileVersion) => Promise<FileVersion>,
): Promise<Rewriting["snippets"]> {
  const aroundDiffs = [...diffs].flatMap(([former, next]) => [
    { old: former.old, new: next.old },
    { old: former.new, new: next.new },
  ]);
  const snippets: Rewriting["snippets"] = new Map();
  for (const { block, paths } of results) {
    if (block.type !== "snippet" || paths.new === undefined) continue;
    const old = { path: paths.new, file: before.get(paths.new) };
    const own = aroundDiffs.filter((pair) => pair.old.path === old.path);
    snippets.set(block, [{ old, new: await locate(old) }, ...own]);
  }
  return snippets;
}
