import { changeSince, type EarlierChange, type SinceOptions } from "@plandiff/capture";
import { quote, type Snapshot } from "@plandiff/core";
import { readPatch } from "@plandiff/diff";
import { RepoError } from "@plandiff/repo";
import type { SinceReview } from "../comments/protocol.ts";
import { renderFiles } from "../comments/render-files.ts";

/** How a change differs from what it was at a review, or why that cannot be said. */
export async function compareChange(
  earlier: EarlierChange,
  snapshot: Snapshot,
  options: SinceOptions,
): Promise<SinceReview> {
  try {
    const { files, uncompared, conflicts, newBase } = await changeSince(earlier, snapshot, options);
    const diffs = files.flatMap(({ path, patch }) =>
      readPatch(patch).files.map(({ diff }) => ({ path, diff })),
    );
    const warnings = [
      uncompared.length > 0 &&
        `Cannot compare ${list(uncompared)}: the diff is not the one that you reviewed, and the file that it starts from is not here. Read it again in the change.`,
      conflicts.length > 0 &&
        `The new base changed the same lines of ${list(conflicts)}, so some of what is shown there may come from it.`,
    ];
    const warning = warnings.filter(Boolean).join(" ") || undefined;
    return { prose: [], files: await renderFiles(diffs), warning, newBase };
  } catch (error) {
    if (!(error instanceof RepoError)) throw error;
    const warning = `Cannot compare the two revisions: ${error.message}. Read the whole change again.`;
    return { prose: [], files: [], warning };
  }
}

function list(paths: readonly string[]): string {
  return new Intl.ListFormat("en-GB").format(paths.map((path) => quote(path)));
}
