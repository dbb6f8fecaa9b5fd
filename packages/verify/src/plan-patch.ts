import {
  type FileStatus,
  hasErrors,
  linkMode,
  type Problem,
  plural,
  quote,
  submoduleMode,
  type Tree,
} from "@plandiff/core";
import {
  compareFiles,
  type FilePaths,
  formatDiff,
  formatFileHeader,
  formatHunks,
} from "@plandiff/diff";
import {
  createDocument,
  type Document,
  type Plan,
  readOpeningTag,
  report,
  sortedProblems,
} from "@plandiff/plan";
import { applyPlan, type BlockResult } from "./apply-plan.ts";
import { bytesOf, type Files, type TextFile } from "./files/text-file.ts";
import { addedCharacter } from "./report/encoding.ts";
import { reportOnBlock } from "./report/report-at.ts";

/** A plan as a patch. With an error among the problems, there is none. */
export interface PlanPatch {
  patch?: Buffer;
  problems: Problem[];
  results: BlockResult[];
}

/**
 * The pending diffs of a plan as one patch. It is made from the files themselves, with full context
 * and their own line endings, because `git apply` refuses much that a plan may hold. Each path gets
 * `prefix`, the way from the top of the repository to the tree's root.
 */
export async function planPatch(plan: Plan, tree: Tree, prefix = ""): Promise<PlanPatch> {
  const { problems, results, before, after } = await applyPlan({ ...plan, lists: [] }, tree);
  const document = createDocument(plan.source, problems);
  for (const result of results) checkPatchable(document, result, after);
  for (const { node, entries } of plan.lists) {
    report(document, readOpeningTag(plan.source, node), {
      rule: "not-in-patch",
      message: `Found a list of ${plural(entries.length, "path")} whose changes the patch leaves out, expected a diff for each change`,
      hint: "Make those changes as the plan's prose describes them.",
    });
  }
  if (hasErrors(document.problems)) return { problems: sortedProblems(document), results };

  const verbatim = results.flatMap(({ block, paths, state }) => {
    if (state !== "skipped" || block.type !== "diff") return [];
    const { old: oldPath = paths.new ?? "", new: newPath = oldPath } = paths;
    return Buffer.from(
      formatDiff(block.diff, { oldPath: prefix + oldPath, newPath: prefix + newPath }),
    );
  });
  const patch = Buffer.concat([...treePatch(before, after, prefix), ...verbatim]);
  return { patch, problems: sortedProblems(document), results };
}

function checkPatchable(document: Document, result: BlockResult, after: Files): void {
  const { block } = result;
  if (block.type !== "diff") return;
  if (result.state === "skipped") {
    const { binary, binaryPatch, hunks, oldMode, newMode } = block.diff;
    const isSubmodule = oldMode === submoduleMode || newMode === submoduleMode;
    if (block.file && (binary ? binaryPatch : hunks.length === 0 || isSubmodule)) return;
    const found = `a diff that cannot be applied, since ${result.reason}`;
    const hint = block.file
      ? "`git diff --binary` records a binary file's content."
      : "If it is only an illustration, give the fence another language.";
    refuse(document, result, found, hint);
  } else if (result.state !== "conflict" && result.guessed) {
    const found = `a diff that fits ${quote(block.file)} in more than one way`;
    refuse(document, result, found, "Give it the right `@@` header, or show more context.");
  } else if (result.state === "pending") {
    checkWritable(document, result, after);
  }
}

/** Reports a pending diff that adds a character which its file's encoding has no byte for. */
export function checkWritable(document: Document, result: BlockResult, after: Files): void {
  const { block, paths } = result;
  if (block.type !== "diff" || after.get(paths.new ?? "")?.encoding !== "latin1") return;
  const [character] = block.diff.hunks.flatMap(({ lines }) =>
    lines.flatMap((line) => addedCharacter(line, /[^\0-\xff]/u) ?? []),
  );
  if (!character) return;
  const found = `${quote(character)} for a file that is not UTF-8`;
  refuse(document, result, found, "Convert the file to UTF-8 first.");
}

function refuse(document: Document, { block }: BlockResult, found: string, hint: string): void {
  const message = `Found ${found}, expected a diff that says exactly what to write`;
  reportOnBlock(document, block, { rule: "unpatchable", message, hint });
}

function treePatch(before: Files, after: Files, prefix: string): Buffer[] {
  const between = (from: string, to = from): FilePaths => ({
    oldPath: prefix + from,
    newPath: prefix + to,
  });
  const sections: Buffer[] = [];
  const moved = new Set<string>();
  for (const [path, file] of after) {
    const { origin = path } = file;
    const old = before.get(path);
    if (origin !== path && !old && !after.has(origin)) {
      moved.add(origin);
      sections.push(section(before.get(origin), file, between(origin, path), "renamed"));
    } else if (old && (old.mode === linkMode) !== (file.mode === linkMode)) {
      // Git has no one diff for a file that becomes a link.
      sections.push(
        section(old, undefined, between(path)),
        section(undefined, file, between(path)),
      );
    } else if (old !== file) {
      sections.push(section(old, file, between(path)));
    }
  }
  const deletions = [...before]
    .filter(([path]) => !after.has(path) && !moved.has(path))
    .map(([path, file]) => section(file, undefined, between(path)));
  return [...deletions, ...sections];
}

function section(
  old: TextFile | undefined,
  next: TextFile | undefined,
  paths: FilePaths,
  status?: FileStatus,
): Buffer {
  // Each byte goes through as one character, so that the two sides may differ in encoding.
  const version = (file: TextFile | undefined): { text: string; mode?: string } | undefined =>
    file && { text: bytesOf(file).toString("latin1"), mode: file.mode };
  const diff = compareFiles(version(old), version(next), status);
  const unchanged = diff.status === "modified" && diff.oldMode === diff.newMode;
  if (unchanged && diff.hunks.length === 0) return Buffer.alloc(0);
  const header = formatFileHeader(diff, paths);
  return Buffer.concat([Buffer.from(header), Buffer.from(formatHunks(diff.hunks), "latin1")]);
}
