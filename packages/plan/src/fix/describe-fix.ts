import { plural, quote } from "@plandiff/core";
import type { Fix } from "./repair.ts";

const maxChangesShown = 3;
const openingVerbs = { inserted: "Inserted", removed: "Removed", replaced: "Replaced" };

interface Clause {
  verb: keyof typeof openingVerbs;
  object: string;
}

/** Describes a repair in one sentence. Identical changes are listed once, with a count. */
export function describeFix({ changes, summary }: Pick<Fix, "changes" | "summary">): string {
  if (summary) return summary;
  const byWords = new Map<string, Clause & { count: number }>();
  for (const { verb, object } of changes.map(describeChange)) {
    const words = `${verb} ${object}`;
    byWords.set(words, { verb, object, count: (byWords.get(words)?.count ?? 0) + 1 });
  }
  const clauses = [...byWords.values()];
  const shown = clauses.slice(0, maxChangesShown).map(({ verb, object, count }, index) => {
    const places = count > 1 ? ` in ${count} places` : "";
    return `${index === 0 ? openingVerbs[verb] : verb} ${object}${places}`;
  });
  const more = clauses.slice(maxChangesShown).reduce((sum, { count }) => sum + count, 0);
  const rest = more > 0 ? `, and made ${plural(more, "more change")}` : "";
  return `${shown.join(", ")}${rest}.`;
}

function describeChange({ from, to }: Fix["changes"][number]): Clause {
  if (from === "") return { verb: "inserted", object: describeText(to) };
  if (to === "") return { verb: "removed", object: describeText(from) };
  return { verb: "replaced", object: `${describeText(from)} with ${describeText(to)}` };
}

function describeText(text: string): string {
  if (/^ +$/.test(text)) return plural(text.length, "space");
  if (/^`+$/.test(text)) return plural(text.length, "backtick");
  // What follows the last line ending is the indentation of the next line.
  const lines = text.replace(/\r?\n[ \t>]*$/, "").split("\n");
  return lines.length > 1 ? plural(lines.length, "line") : quote(lines[0] ?? "");
}
