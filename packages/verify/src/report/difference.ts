import { plural, quote, type TextLine } from "@plandiff/core";
import type { TextFile } from "../files/text-file.ts";
import { firstDifference, lineAt, type Search } from "../match/search.ts";

/**
 * Words how the wanted lines differ from those at a place, and gives the index of the first that
 * does. With no place, nothing in the file resembles them.
 */
export function describeDifference(
  search: Search,
  at: number | undefined,
  fileName: string,
): { index: number; message: string; hint?: string } {
  const { wanted, file } = search;
  const index =
    at === undefined
      ? Math.max(
          0,
          wanted.findIndex(({ text }) => text.trim() !== ""),
        )
      : firstDifference(search, at);
  const line = wanted[index] as TextLine;
  const found = `Found ${show(line.text)}`;
  const hint = howItIsRead(file);
  if (at === undefined) {
    return {
      index,
      hint,
      message: `${found}, expected lines of ${fileName}, where nothing resembles this`,
    };
  }
  const actual = lineAt(search, at + index);
  if (!actual) {
    const message =
      at + index < 0
        ? `${found}, expected nothing above line 1 of ${fileName}`
        : `${found}, expected nothing at line ${at + index + 1}: ${fileName} has ${plural(file.lines.length, "line")}`;
    return { index, hint, message };
  }
  // Long lines are cut short, so they are shown from just before they part.
  const parting = [...line.text].findIndex(
    (_, column) => line.text[column] !== actual.text[column],
  );
  const agreed = parting < 0 ? line.text.length : parting;
  const part = (text: string): string => show(agreed > 60 ? `…${text.slice(agreed - 20)}` : text);
  return {
    message: `Found ${part(line.text)}, expected ${part(actual.text)}, which ${fileName} has at line ${at + index + 1}`,
    hint: invisibleDifference(line, actual) ?? hint,
    index,
  };
}

function show(text: string): string {
  return text === "" ? "an empty line" : quote(text);
}

function invisibleDifference(line: TextLine, actual: TextLine): string | undefined {
  if (line.text === actual.text) {
    if (line.noNewline === actual.noNewline) {
      return `Only the line ending differs: the file has ${actual.cr ? "CRLF" : "LF"} here.`;
    }
    return `Only the ending differs: the file has ${actual.noNewline ? "no" : "a"} newline after this line.`;
  }
  if (line.text.trimEnd() === actual.text.trimEnd()) {
    return "Only trailing spaces differ. An editor or a formatter such as Prettier may have changed them in the plan; `{/* prettier-ignore */}` above the fence keeps them.";
  }
  if (line.text.trim() === actual.text.trim()) {
    return "Only the indentation differs. Check for tabs, and for the marker's own column.";
  }
  return line.text.normalize() === actual.text.normalize()
    ? "Only the Unicode form of an accent differs. Copy the line from the file."
    : undefined;
}

/** Why the lines that were compared may not be those that an editor shows. */
function howItIsRead({ encoding, isConverted }: TextFile): string | undefined {
  if (encoding === "latin1") {
    return "The file's encoding is not UTF-8, so each of its bytes is read as a Latin-1 character. Convert it, or set `working-tree-encoding` for it in .gitattributes.";
  }
  if (!isConverted) return undefined;
  return "The file is read as git stores it, after any filter such as Git LFS, and may differ from the one on the disk.";
}
