import type { FileDiff } from "@plandiff/core";
import { filePaths, formatDiff } from "@plandiff/diff";
import { renderDiff } from "@plandiff/html";
import type { SinceReview } from "./protocol.ts";

/** The markup of each file's difference between two revisions. */
export function renderFiles(
  files: readonly { path: string; diff: FileDiff }[],
): Promise<SinceReview["files"]> {
  return Promise.all(
    files.map(async ({ path, diff }) => {
      const text = formatDiff(diff, filePaths(diff, path));
      return {
        path,
        html: await renderDiff(text, { file: path, showLineNumbers: true, showLineCounts: true }),
      };
    }),
  );
}
