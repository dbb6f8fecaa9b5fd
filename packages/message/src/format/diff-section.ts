import { type ChangeSummary, plural } from "@plandiff/core";
import { cutText, fence } from "./chat-text.ts";
import type { FileEntry } from "./file-entries.ts";

/** The line between a command's output and its change. */
export const separator = "--- Changes ---";

/** The part of a message that shows a change. */
export interface Section {
  text: string;
  /** Whether it has lines of code, and not only names. */
  showsCode: boolean;
}

function section(body: string, footer: string[]): string {
  return [separator, `${fence}\n${body}${fence}`, ...footer].join("\n");
}

function leftOut(summary: ChangeSummary, count: number): string[] {
  return count > 0 ? [summary.text, `${plural(count, "file")} left out`] : [summary.text];
}

/** Shows as many whole files as fit in `room`, in order. Returns `undefined` if none fits. */
export function wholeFiles(
  entries: readonly FileEntry[],
  summary: ChangeSummary,
  room: number,
): Section | undefined {
  const total = entries.reduce((sum, { text }) => sum + text.length, 0);
  const fitsWhole = total + section("", []).length <= room;
  const kept = new Set(fitsWhole ? entries : []);
  // Smallest first, so that no large file takes the room of several small ones.
  let used = 0;
  for (const entry of fitsWhole ? [] : entries.toSorted((a, b) => a.text.length - b.text.length)) {
    used += entry.text.length;
    if (used + section("", leftOut(summary, entries.length - kept.size - 1)).length > room) break;
    kept.add(entry);
  }
  if (kept.size === 0) return undefined;
  const shown = entries.filter((entry) => kept.has(entry));
  const footer = fitsWhole ? [] : leftOut(summary, entries.length - kept.size);
  return {
    text: section(shown.map(({ text }) => text).join(""), footer),
    showsCode: shown.some(({ hunks }) => hunks.length > 0),
  };
}

/** Shows the start of one file when no whole file fits: whole hunks if possible, or else lines. */
export function partOfFile(
  entries: readonly FileEntry[],
  summary: ChangeSummary,
  room: number,
): string {
  const rest = leftOut(summary, entries.length - 1);
  const withCode = entries.filter(({ hunks }) => hunks.length > 0);
  for (const { header, hunks } of withCode) {
    const footer = (count: number): string =>
      `Cut after ${count} of ${plural(hunks.length, "hunk")}`;
    const text = longestStart(header, hunks, (count) => [footer(count), ...rest], room);
    if (text) return text;
  }
  for (const { header, hunks } of withCode) {
    const [hunkHeader = "", ...lines] = hunks[0]?.split(/(?<=\n)/) ?? [];
    const footer = (count: number): string =>
      `Cut after ${plural(count, "line")} of the first hunk`;
    const text = longestStart(
      header + hunkHeader,
      lines,
      (count) => [footer(count), ...rest],
      room,
    );
    if (text) return text;

    const start = (line: string): string =>
      section(`${header}${hunkHeader}${line}…\n`, ["Cut within the first line", ...rest]);
    const part = cutText(lines[0]?.trimEnd() ?? "", room - start("").length);
    if (part !== "") return start(part);
  }
  return cutText([separator, ...leftOut(summary, entries.length)].join("\n"), room);
}

function longestStart(
  header: string,
  parts: readonly string[],
  footer: (count: number) => string[],
  room: number,
): string | undefined {
  let longest: string | undefined;
  let body = header;
  for (const [index, part] of parts.entries()) {
    body += part;
    const text = section(body, footer(index + 1));
    if (text.length > room) break;
    longest = text;
  }
  return longest;
}
