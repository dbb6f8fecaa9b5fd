import { codePointName, type DiffLine, type FileDiff, plural, quote } from "@plandiff/core";
import { changeBlocks, type HunkLayout, type ReadFile } from "@plandiff/diff";
import { type Document, report } from "../source/document.ts";
import { type FenceBody, fenceLineOf, reportInFence } from "../source/fence-body.ts";
import type { Span } from "../source/span.ts";
import type { Attribute } from "./attributes.ts";

/** Warns when `file` and the preamble name different files. Either may be relative to a subfolder. */
export function checkFileMatch(document: Document, file: Attribute, diff: FileDiff): void {
  if (file.value === diff.newPath) return;
  const normal = (path: string): string =>
    `/${path
      .replaceAll("\\", "/")
      .replace(/^\.?\//, "")
      .normalize()}`;
  const label = normal(file.value ?? "");
  const paths = [diff.newPath, diff.oldPath].filter((path) => path !== undefined);
  const [named] = paths;
  if (!file.value || !named) return;
  if (paths.map(normal).some((path) => path.endsWith(label) || label.endsWith(path))) return;
  report(document, file, {
    rule: "file-mismatch",
    message: `Found ${quote(`file="${file.value}"`)}, expected ${quote(named)}, which the diff's own header names`,
  });
}

/** Warns about each change that puts back the very lines it removes. */
export function checkIdenticalLines(
  document: Document,
  fence: FenceBody,
  { diff, layout }: ReadFile,
): void {
  const same = (a: DiffLine, b: DiffLine | undefined): boolean =>
    a.text === b?.text && a.cr === b.cr && a.noNewline === b.noNewline;
  for (const [index, hunk] of diff.hunks.entries()) {
    for (const { start, removed, added } of changeBlocks(hunk.lines)) {
      if (removed.length !== added.length || !removed.every((line, at) => same(line, added[at])))
        continue;
      reportInFence(document, fence, fenceLineOf(hunk, layout[index] as HunkLayout, start), {
        rule: "identical-lines",
        message: `Found ${plural(removed.length, "line")} removed and added back unchanged, expected a difference`,
        hint: "A formatter such as Prettier may have stripped trailing spaces or line endings. Restore them. `{/* prettier-ignore */}` above the fence keeps spaces, and only `.prettierignore` keeps line endings.",
      });
    }
  }
}

/** Warns about the first bidirectional control on each line: it can make code read as what it is not. */
export function checkHiddenCharacters(document: Document, fence: FenceBody): void {
  const control = /\p{Bidi_Control}/u;
  if (!control.test(fence.text)) return;
  for (const [index, line] of fence.text.split("\n").entries()) {
    const match = control.exec(line);
    if (!match) continue;
    const start = fence.lineSpan(index + 1).start + match.index;
    const finding = {
      rule: "hidden-character",
      message: `Found the bidirectional control ${codePointName(match[0])}, expected only characters that show as they are`,
      hint: "It changes the order in which an editor shows the code. Write it as an escape if it is needed.",
    } as const;
    reportInFence(document, fence, index + 1, finding, { start, end: start + 1 });
  }
}

/** Warns when the opening fence and every line of code end in spaces, which suggests a bad paste. */
export function checkPadding(document: Document, opening: Span, fence: FenceBody): void {
  const isPadded = (line: string): boolean => /[ \t]\r?$/.test(line);
  if (fence.text === "" || !isPadded(document.source.slice(opening.start, opening.end))) return;
  const lines = fence.text.split("\n").filter((line) => line.trim() !== "");
  if (lines.length === 0 || !lines.every(isPadded)) return;
  report(document, opening, {
    rule: "hidden-character",
    message:
      "Found trailing spaces on the fence and on every line in it, expected only those that the code has",
    hint: "An editor or a copy from a terminal may have added them, and they count as part of each line. Remove them.",
  });
}
