import { stripVTControlCharacters } from "node:util";

/** What opens and closes a code block. */
export const fence = "```";

/** What ends a text that was cut. */
export const truncated = "[Response truncated]";

const graphemes = new Intl.Segmenter();

/** Puts zero-width spaces into each run of backticks that could open or close a code block. */
export function breakFences(text: string, run: RegExp = /`{3,}/g): string {
  return text.replace(run, (marks) => [...marks].join("\u200b"));
}

/** Cuts a text to at most `length` UTF-16 units, without splitting a character. */
export function cutText(text: string, length: number): string {
  if (text.length <= length) return text;
  if (length <= 0) return "";
  // Two more units, enough for a surrogate pair, show whether a character continues past the cut.
  return text.slice(0, graphemes.segment(text.slice(0, length + 2)).containing(length)?.index);
}

/** A command's output as a terminal would leave it: no colours, and no overwritten progress lines. */
export function plainText(output: string): string {
  return stripVTControlCharacters(output.replace(/\p{Cs}/gu, "\ufffd"))
    .split("\n")
    .map((line) => line.split("\r").findLast((part) => part !== "") ?? "")
    .join("\n")
    .replace(/[^\P{Cc}\t\n]/gu, "")
    .replace(/^\s*\n/, "")
    .trimEnd();
}

/** Fits a text within the limit. Its code blocks are kept, and none is left open. */
export function fitText(output: string, limit: number): string {
  const text = breakFences(plainText(output), /`{4,}/g);
  const whole = closeBlock(text);
  if (whole.length <= limit) return whole;
  const cut = (room: number): string =>
    `${closeBlock(cutText(text, room).trimEnd())}\n${truncated}`.trimStart();
  const room = limit - truncated.length - 1;
  return cut(room).length <= limit ? cut(room) : cut(room - fence.length - 1);
}

function closeBlock(text: string): string {
  return text.split(fence).length % 2 === 0 ? `${text}\n${fence}` : text;
}
