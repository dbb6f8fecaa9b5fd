import {
  type FileDiff,
  type LineNote,
  revealHidden,
  type SnapshotFile,
  splitProse,
} from "@plandiff/core";
import { parsePatch } from "@plandiff/diff";
import { viewDiff } from "@plandiff/highlight";
import { contentHash, ProblemsError } from "@plandiff/plan";
import { Diff } from "@plandiff/react";
import type { ReactNode } from "react";
import { renderToStaticMarkup } from "react-dom/server";

/** What the id of each of a file's figures starts with. */
export function figureKey(path: string): string {
  return `d${contentHash(path)}`;
}

/**
 * Renders a file of a snapshot, with notes on its lines. Files of one `revision` share their view.
 * `expand` may give its diff more context. A `diff` stands in for the patch, and `figure` is what the
 * id of each figure starts with.
 */
export function renderChangedFile(
  file: SnapshotFile & { figure?: string; diff?: FileDiff },
  revision: string,
  notes: readonly LineNote[],
  expand: (diff: FileDiff) => FileDiff,
): string {
  const { patch, path, oldPath, figure = figureKey(path) } = file;
  const parsed = file.diff ? { ok: true as const, files: [file.diff] } : parsePatch(patch);
  if (!parsed.ok) throw new ProblemsError(parsed.problems, path);
  // A file whose type changed has a deletion and an addition. Each gets the notes of its own side.
  const figures = parsed.files.map((diff, index, all) => {
    const own = notes.filter(({ side }) => all.length === 1 || side === (index ? "new" : "old"));
    const shown = expand(diff);
    const view = viewDiff(
      { ...shown, oldPath, newPath: path },
      {
        id: `${figure}-${index}`,
        revision,
        file: path,
        showLineNumbers: diff.hunks.every(({ header }) => header),
        showLineCounts: true,
        annotations: own.map(({ side, start, end }) => ({ side, start, end })),
      },
    );
    // The clipboard holds text, so a patch with bytes that are not UTF-8 would no longer fit its file.
    if (file.encoding || undecodedLines(shown) > undecodedLines(diff)) view.patchHeader = undefined;
    return <Diff key={view.id} view={view} bodies={own.map(({ text }) => prose(text))} />;
  });
  return renderToStaticMarkup(figures);
}

/** Added context is read as UTF-8 if the patch is, which leaves U+FFFD for each other byte. */
function undecodedLines({ hunks }: FileDiff): number {
  return hunks.flatMap(({ lines }) => lines).filter(({ text }) => text.includes("\ufffd")).length;
}

function prose(text: string): ReactNode {
  return splitProse(revealHidden(text)).map((parts, paragraph) => (
    <p key={String(paragraph)}>
      {parts.map(({ text, isCode }, part) =>
        isCode ? <code key={String(part)}>{text}</code> : text,
      )}
    </p>
  ));
}
