import { plural, quote, type TextLine } from "@plandiff/core";
import type { Search } from "./locate.ts";

/** Words the difference between a wanted line and the file's. */
export function describeDifference(
  { file, wanted }: Search,
  at: number,
  index: number,
  fileName: string,
): { message: string; hint?: string } {
  const line = wanted[index] as TextLine;
  const actual = file[at + index];
  if (!actual) {
    return {
      message: `Found ${show(line.text)}, expected nothing at line ${at + index + 1}: ${fileName} has ${plural(file.length, "line")}`,
    };
  }
  // Long lines are cut short, so they are shown from just before they part.
  const parting = [...line.text].findIndex(
    (_, column) => line.text[column] !== actual.text[column],
  );
  const agreed = parting < 0 ? line.text.length : parting;
  const part = (text: string): string => show(agreed > 60 ? `…${text.slice(agreed - 20)}` : text);
  return {
    message: `Found ${part(line.text)}, expected ${part(actual.text)}, which ${fileName} has at line ${at + index + 1}`,
    hint: invisibleDifference(line, actual),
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
