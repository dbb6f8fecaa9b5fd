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

/** The markup of a difference between lines that are of no one file, if there is one. */
export async function renderLines(name: string, diff?: FileDiff): Promise<string | undefined> {
  const text = diff && formatDiff(diff, { oldPath: name, newPath: name });
  return text && renderDiff(text, { file: name, showLineNumbers: false });
}
