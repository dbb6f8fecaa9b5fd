/** Cuts a text to `maxLength` UTF-16 units, at the end of a line if one is near, and marks the cut. */
export function shorten(text: string, maxLength: number): string {
  if (text.length <= maxLength) return text;
  const start = text.slice(0, maxLength - 1);
  const wholeLines = start.slice(0, start.lastIndexOf("\n") + 1);
  return `${wholeLines.length > maxLength / 2 ? wholeLines : start.replace(/[\ud800-\udbff]$/, "")}…`;
}
