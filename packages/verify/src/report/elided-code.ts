import { quote } from "@plandiff/core";
import type { Document } from "@plandiff/plan";
import type { Files } from "../files/text-file.ts";
import type { Change } from "../match/change.ts";
import { isElision } from "./elisions.ts";
import { reportOnLine } from "./report-at.ts";

/** Warns about each line of a pending diff that would write `// ...` in place of code. */
export function reportElidedCode(
  document: Document,
  { block, paths }: Change,
  before: Files,
): void {
  const own = before.get(paths.old ?? "")?.lines ?? [];
  for (const [index, { lines }] of block.diff.hunks.entries()) {
    for (const line of lines) {
      if (line.kind !== "add" || !isElision(line.text, block.file)) continue;
      if (own.some(({ text }) => text.trim() === line.text.trim())) continue;
      reportOnLine(document, block, index, line, {
        rule: "elided-code",
        message: `Found the added line ${quote(line.text.trim())}, expected the code that it stands for`,
        hint: "A diff is applied as it is written, so this line would go into the file.",
      });
    }
  }
}
