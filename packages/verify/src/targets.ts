import { posix } from "node:path";
import { quote, type Side } from "@plandiff/core";
import { filePaths } from "@plandiff/diff";
import type { Block, DiffBlock, Document } from "@plandiff/plan";
import { reportOnBlock } from "./report.ts";
import {
  linkMode,
  type ReadEntry,
  submoduleMode,
  type TextFile,
  toTextFile,
} from "./repository.ts";
import { resolvePath } from "./resolve-path.ts";

/** What a block is to be compared with, or why it is not. A refusal has been reported. */
export type Target =
  | { type: "files"; paths: Partial<Record<Side, string>> }
  | { type: "skipped"; paths: Partial<Record<Side, string>>; reason: string }
  | { type: "refused" };

/** Resolves each block's paths, and reads the files there. */
export async function readTargets(
  document: Document,
  blocks: readonly Block[],
  read: ReadEntry,
): Promise<{ targets: Map<Block, Target>; tree: Map<string, TextFile> }> {
  const diffs = blocks.filter((block) => block.type === "diff");
  const named = (some: DiffBlock[]): string[] =>
    some.flatMap((block) => Object.values(writtenPaths(block))).map(posix.normalize);
  const ownLinks = new Set(
    named(diffs.filter(({ diff }) => diff.oldMode === linkMode || diff.newMode === linkMode)),
  );
  // Git writes no mode for a link that is only renamed.
  for (const path of named(diffs.filter(({ diff }) => diff.hunks.length === 0))) ownLinks.add(path);
  const allPaths = named(diffs);
  const tree = new Map<string, TextFile>();

  const readTarget = async (block: Block): Promise<Target> => {
    const paths: Partial<Record<Side, string>> = {};
    let reason = block.type === "diff" ? uncheckable(block) : undefined;
    for (const [side, written] of Object.entries(writtenPaths(block)) as [Side, string][]) {
      const resolved = await resolvePath(written, read, ownLinks);
      if ("refused" in resolved) {
        reportOnBlock(document, block, {
          rule: "outside-repository",
          message: `Found ${quote(written)}, which ${resolved.refused}, expected a path to a file of the repository, from its root`,
        });
        return { type: "refused" };
      }
      const { path, entry } = resolved;
      paths[side] = path;
      if (entry.type === "submodule") reason ??= `${quote(path)} is a submodule`;
      // A folder stands in the way, unless the plan turns it into a file, or the file into it.
      if (entry.type === "folder" && !reason && !allPaths.some((p) => p.startsWith(`${path}/`))) {
        reportOnBlock(document, block, {
          rule: "conflict",
          message: `Found ${quote(written)}, which is a folder, expected a file`,
        });
        return { type: "refused" };
      }
      const obstacle = side === "new" && (await fileAbove(path, read));
      if (obstacle && !allPaths.includes(obstacle)) {
        reportOnBlock(document, block, {
          rule: "conflict",
          message: `Found ${quote(written)}, expected ${quote(obstacle)} to be a folder, but it is a file`,
        });
        return { type: "refused" };
      }
      if (!("bytes" in entry) || tree.has(path)) continue;
      const file = toTextFile(entry.bytes, entry.type === "link" ? linkMode : entry.mode);
      if (file) tree.set(path, { ...file, origin: path });
      else reason ??= `${quote(path)} is a binary file`;
    }
    return reason ? { type: "skipped", paths, reason } : { type: "files", paths };
  };

  const targets = new Map<Block, Target>();
  for (const block of blocks) targets.set(block, await readTarget(block));
  return { targets, tree };
}

async function fileAbove(path: string, read: ReadEntry): Promise<string | undefined> {
  for (const { index } of path.matchAll(/\//g)) {
    if ((await read(path.slice(0, index))).type === "file") return path.slice(0, index);
  }
  return undefined;
}

function writtenPaths(block: Block): Partial<Record<Side, string>> {
  if (block.type === "snippet") return block.file === undefined ? {} : { new: block.file };
  const { oldPath, newPath } = filePaths(block.diff, block.file);
  return {
    ...(block.diff.status !== "added" && { old: oldPath }),
    ...(block.diff.status !== "deleted" && { new: newPath }),
  };
}

/** Why a diff, by its own account, has no lines to compare. */
export function uncheckable({ diff, file }: DiffBlock): string | undefined {
  if (diff.binary) return `${quote(file)} is a binary file`;
  const isSubmodule = diff.oldMode === submoduleMode || diff.newMode === submoduleMode;
  return isSubmodule ? `${quote(file)} is a submodule` : undefined;
}
