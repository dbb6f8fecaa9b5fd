import { type DiffLine, quote } from "@plandiff/core";
import type { Document } from "@plandiff/plan";
import type { Files } from "../files/text-file.ts";
import type { Change } from "../match/change.ts";
import { reportOnLine } from "./report-at.ts";

/** Warns about the first added line that is not ASCII, if its file is not UTF-8. */
export function reportEncoding(document: Document, change: Change, after: Files): void {
  const path = change.paths.new ?? "";
  if (after.get(path)?.encoding !== "latin1") return;
  for (const [index, { lines }] of change.hunks.entries()) {
    const line = lines.find((each) => addedCharacter(each, /\P{ASCII}/u));
    if (!line) continue;
    reportOnLine(document, change.block, index, line, {
      rule: "file-encoding",
      message: `Found ${quote(addedCharacter(line, /\P{ASCII}/u) ?? "")} added to ${quote(path)}, which is not UTF-8, expected only ASCII there`,
      hint: "A plan cannot name a file's encoding, so this would be written as Latin-1. Convert the file to UTF-8, or set `working-tree-encoding` for it in .gitattributes.",
    });
    return;
  }
}

/** The first character of a kind in a line, if the line is added. */
export function addedCharacter({ kind, text }: DiffLine, pattern: RegExp): string | undefined {
  return kind === "add" ? pattern.exec(text)?.[0] : undefined;
}
