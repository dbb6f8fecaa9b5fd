import { posix } from "node:path";
import { type Finding, linkMode, quote, type Side, submoduleMode, type Tree } from "@plandiff/core";
import { filePaths } from "@plandiff/diff";
import type { Block, DiffBlock, Document } from "@plandiff/plan";
import { textFileOf } from "./files/entries.ts";
import { type Resolved, resolvePath } from "./files/resolve-path.ts";
import type { Files } from "./files/text-file.ts";
import type { Paths } from "./match/change.ts";
import { reportOnBlock } from "./report/report-at.ts";

/** What a block is to be compared with, or why it is not. A refusal has been reported. */
export type Target =
  | { type: "files"; paths: Paths }
  | { type: "skipped"; paths: Paths; reason: string; isSubmodule: boolean }
  | { type: "refused" };

/** Resolves each block's paths, and reads the files there. `all` are the blocks of their plan. */
export async function readTargets(
  document: Document,
  blocks: readonly Block[],
  tree: Tree,
  all = blocks,
): Promise<{ targets: Map<Block, Target>; files: Files }> {
  const diffs = all.filter((block) => block.type === "diff");
  // Git writes no mode for a link that is only renamed.
  const isAboutLink = ({ diff }: DiffBlock): boolean =>
    diff.oldMode === linkMode || diff.newMode === linkMode || diff.hunks.length === 0;
  const ownLinks = new Set(namedPaths(diffs.filter(isAboutLink)));
  const changedPaths = new Set(namedPaths(diffs));
  const files: Files = new Map();

  const readTarget = async (block: Block): Promise<Target> => {
    const refuse = (rule: Finding["rule"], message: string): Target => {
      reportOnBlock(document, block, { rule, message });
      return { type: "refused" };
    };
    const paths: Paths = {};
    let reason = block.type === "diff" ? uncheckable(block) : undefined;
    let isSubmodule = false;
    let warning: Finding | undefined;
    for (const [side, written] of Object.entries(writtenPaths(block)) as [Side, string][]) {
      const found = `Found ${quote(written)}`;
      const resolved = await resolvePath(written, tree, ownLinks);
      if ("refused" in resolved) {
        const expected = "expected a path to a file of the repository, from its root";
        return refuse("outside-repository", `${found}, which ${resolved.refused}, ${expected}`);
      }
      const { path, entry } = resolved;
      paths[side] = path;
      warning ??= misleadingPath(written, resolved);
      isSubmodule ||= entry.type === "submodule";
      if (isSubmodule) reason ??= `${quote(path)} is a submodule`;
      // A folder stands in the way, unless the plan turns it into a file, or the file into it.
      const isInside = (other: string): boolean => other.startsWith(`${path}/`);
      if (entry.type === "folder" && !reason && ![...changedPaths].some(isInside)) {
        return refuse("conflict", `${found}, which is a folder, expected a file`);
      }
      const obstacle = side === "new" && (await fileAbove(path, tree));
      if (obstacle && !changedPaths.has(obstacle)) {
        return refuse(
          "conflict",
          `${found}, expected ${quote(obstacle)} to be a folder, but it is a file`,
        );
      }
      if (!("bytes" in entry) || files.has(path)) continue;
      const file = textFileOf(entry);
      if (file) files.set(path, { ...file, origin: path, isConverted: entry.isConverted });
      else reason ??= `${quote(path)} is a binary file`;
    }
    if (warning && block.type === "diff") reportOnBlock(document, block, warning);
    return reason ? { type: "skipped", paths, reason, isSubmodule } : { type: "files", paths };
  };

  const targets = new Map<Block, Target>();
  for (const block of blocks) targets.set(block, await readTarget(block));
  return { targets, files };
}

/** The paths that some blocks name, as they are written. */
export function namedPaths(blocks: readonly Block[]): string[] {
  return blocks.flatMap((block) => Object.values(writtenPaths(block))).map(posix.normalize);
}

/** A warning if a reviewer would take a path for another file than the one that changes. */
function misleadingPath(
  written: string,
  { path, entry, isLinked }: Exclude<Resolved, { refused: string }>,
): Finding | undefined {
  if (isLinked) {
    return {
      rule: "misleading-path",
      message: `Found ${quote(written)}, which leads through a symbolic link, expected ${quote(path)}, the file that really changes`,
    };
  }
  if (entry.type !== "missing" || !written.includes("\\")) return undefined;
  return {
    rule: "misleading-path",
    message: `Found ${quote(written)}, in which a backslash is part of a name, expected ${quote(written.replaceAll("\\", "/"))}`,
    hint: "Paths in a plan have `/` between their names, on Windows too.",
  };
}

async function fileAbove(path: string, tree: Tree): Promise<string | undefined> {
  for (const { index } of path.matchAll(/\//g)) {
    if ((await tree.read(path.slice(0, index))).type === "file") return path.slice(0, index);
  }
  return undefined;
}

function writtenPaths(block: Block): Paths {
  if (block.type === "snippet") return block.file === undefined ? {} : { new: block.file };
  if (block.file === "") return {};
  const { oldPath, newPath } = filePaths(block.diff, block.file);
  return {
    ...(block.diff.status !== "added" && { old: oldPath }),
    ...(block.diff.status !== "deleted" && { new: newPath }),
  };
}

/** Why a diff, by its own account, has no lines to compare. */
function uncheckable({ diff, file }: DiffBlock): string | undefined {
  if (file === "") return 'it names no file with `file="…"` after `diff`';
  if (diff.binary) return `${quote(file)} is a binary file`;
  const isSubmodule = diff.oldMode === submoduleMode || diff.newMode === submoduleMode;
  return isSubmodule ? `${quote(file)} is a submodule` : undefined;
}
