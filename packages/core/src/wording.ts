import { revealHidden } from "./hidden-characters.ts";

/** A user's text for a message: on one line, cut short and in backticks. */
export function quote(text: string): string {
  const short = text.length > 80 ? `${text.slice(0, 79).replace(/[\ud800-\udbff]$/, "")}…` : text;
  return `\`${revealHidden(short).replaceAll("\n", "<U+000A>")}\``;
}

/** A line of code for a report. A very long one is cut, and says how much is missing. */
export function cutLine(line: string): string {
  if (line.length <= 500) return line;
  const start = line.slice(0, 500).replace(/[\ud800-\udbff]$/, "");
  return `${start}… (${plural(line.length - start.length, "more character")})`;
}

/** A count with its noun: `1 line`, `2 lines`. */
export function plural(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** Whether a line has a letter or a digit, and so says more than a bracket or an empty line does. */
export function hasWords(text: string): boolean {
  return /[\p{L}\p{N}]/u.test(text);
}
