import { plural, quote } from "@plandiff/core";
import type { Fix } from "./repair.ts";

const maxChangesShown = 3;

/** Describes a repair in one sentence. Identical changes are listed once, with a count. */
export function describeFix({ changes, summary }: Pick<Fix, "changes" | "summary">): string {
  if (summary) return summary;
  const counts = new Map<string, number>();
  for (const change of changes.map(describeChange))
    counts.set(change, (counts.get(change) ?? 0) + 1);
  const parts = [...counts].map(([text, count]) =>
    count > 1 ? `${text} in ${count} places` : text,
  );
  const more = [...counts.values()].slice(maxChangesShown).reduce((sum, count) => sum + count, 0);
  const shown = parts.slice(0, maxChangesShown).join(", ");
  const rest = more > 0 ? `, and made ${plural(more, "more change")}` : "";
  return `${shown.charAt(0).toUpperCase()}${shown.slice(1)}${rest}.`;
}

function describeChange({ from, to }: Fix["changes"][number]): string {
  if (from === "") return `inserted ${describeText(to)}`;
  if (to === "") return `removed ${describeText(from)}`;
  return `replaced ${describeText(from)} with ${describeText(to)}`;
}

function describeText(text: string): string {
  if (/^ +$/.test(text)) return plural(text.length, "space");
  if (/^`+$/.test(text)) return plural(text.length, "backtick");
  // What follows the last line ending is the indentation of the next line.
  const lines = text.replace(/\r?\n[ \t>]*$/, "").split("\n");
  return lines.length > 1 ? plural(lines.length, "line") : quote(lines[0] ?? "");
}
