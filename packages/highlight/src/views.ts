import type { DiffLine, DiffView, FileDiff, Hunk, SnippetView, ViewLine } from "@plandiff/core";
import { filePaths, formatFileHeader } from "@plandiff/diff";
import { colorLines } from "./color-lines.ts";
import { fileLanguage, namedLanguage } from "./language.ts";
import { markWords } from "./mark-words.ts";

/** What a view of a diff needs besides the diff. */
export type DiffViewOptions = Pick<
  DiffView,
  "id" | "revision" | "file" | "showLineNumbers" | "showLineCounts" | "annotations"
>;

/** What a view of a snippet needs besides its lines. Without a `language`, it follows `file`. */
export type SnippetViewOptions = Pick<
  SnippetView,
  "id" | "file" | "showLineNumbers" | "annotations"
> & { language?: string; marks?: { lines: readonly number[] } };

/** Adds syntax colour and word marks to a diff. */
export function viewDiff(diff: FileDiff, options: DiffViewOptions): DiffView {
  const paths = filePaths(diff, options.file);
  const language = fileLanguage(paths.newPath);
  return {
    type: "diff",
    id: options.id,
    revision: options.revision,
    file: paths.newPath,
    oldPath: paths.oldPath === paths.newPath ? undefined : paths.oldPath,
    status: diff.status,
    oldMode: diff.oldMode,
    newMode: diff.newMode,
    binary: diff.binary,
    added: diff.added,
    removed: diff.removed,
    showLineNumbers: options.showLineNumbers,
    showLineCounts: options.showLineCounts,
    patchHeader: survivesClipboard(diff) ? formatFileHeader(diff, paths) : undefined,
    hunks: diff.hunks.map((hunk) => viewHunk(hunk, language)),
    annotations: options.annotations,
  };
}

/** A copied patch is UTF-8, so its other characters would not be the bytes of a file that is not. */
function survivesClipboard({ encoding, hunks }: FileDiff): boolean {
  return !encoding || !hunks.some(({ lines }) => lines.some(({ text }) => /\P{ASCII}/u.test(text)));
}

/** Gives every line the same fields, since adding fields later makes V8 three times as slow. */
function toViewLine({ kind, text, oldLine, newLine, cr, noNewline }: DiffLine): ViewLine {
  const line = { kind, text, oldLine, newLine, cr, noNewline, spans: undefined, paired: undefined };
  return line as ViewLine;
}

function viewHunk(
  { header, lines: source }: Hunk,
  language: string | undefined,
): DiffView["hunks"][number] {
  const lines: ViewLine[] = source.map(toViewLine);
  if (language) {
    // The new side goes last, so that context is coloured as it will be after the change.
    const oldSide = lines.filter((line) => line.kind !== "add");
    const newSide = lines.filter((line) => line.kind !== "remove");
    const throughRemoved = oldSide.findLastIndex((line) => line.kind === "remove") + 1;
    if (throughRemoved > 0) colorLines(oldSide, language, header?.oldStart !== 1, throughRemoved);
    if (newSide.length > 0) colorLines(newSide, language, header?.newStart !== 1);
  }
  markWords(lines);
  return { header, lines };
}

/** Adds syntax colour to a snippet. */
export function viewSnippet(source: readonly DiffLine[], options: SnippetViewOptions): SnippetView {
  const { id, file, showLineNumbers, annotations } = options;
  const lines: ViewLine[] = source.map(toViewLine);
  const language = options.language ? namedLanguage(options.language) : fileLanguage(file ?? "");
  if (language) colorLines(lines, language, lines[0]?.newLine !== 1);
  for (const number of options.marks?.lines ?? []) {
    const line = lines[number - 1];
    if (line) line.marked = true;
  }
  return { type: "snippet", id, file, showLineNumbers, annotations, lines };
}

/** Colours an ordinary code block. A language with no grammar gives plain lines. */
export function highlightCode(code: string, languageName: string | null | undefined): ViewLine[] {
  const lines = code.split(/\r?\n/).map((text): ViewLine => ({ kind: "context", text }));
  const language = namedLanguage(languageName ?? "");
  if (language) colorLines(lines, language, false);
  return lines;
}
