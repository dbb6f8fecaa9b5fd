import { isOnlySummary } from "./commit-text.ts";
import { isCombined, isSubmoduleLog, startsProperties } from "./line-kinds.ts";
import { type Reader, report } from "./reader.ts";

/** Reports and skips what a tool prints in place of a unified diff. Tells whether there was any. */
export function skipOtherFormat(reader: Reader, opensFile: boolean): boolean {
  const line = reader.lines[reader.index] ?? "";
  if (isCombined(line) && (opensFile || line.startsWith("@"))) {
    report(reader, reader.index, {
      rule: "combined-diff",
      message: "Found the combined diff of a merge, expected a diff between two versions",
      hint: "Compare with one parent, as in `git diff MERGE^1 MERGE`.",
    });
    skipUntil(reader, (next) => next.startsWith("diff --"));
  } else if (opensFile && isSubmoduleLog(line)) {
    report(reader, reader.index, {
      rule: "diff-line",
      message: "Found the summary that `--submodule=log` prints, expected the submodule's diff",
      hint: "Run `git diff --submodule=short`, which also overrides the `diff.submodule` setting.",
    });
    skipUntil(reader, (next) => !/^ +[<>] /.test(next));
  } else if (startsProperties(reader.lines, reader.index)) {
    report(reader, reader.index, {
      rule: "diff-line",
      message: "Found svn's list of changed properties, expected only changes to the file's lines",
      hint: "Run `svn diff --ignore-properties`, and describe the properties in prose.",
    });
    skipUntil(reader, (next) => next.startsWith("Index: "));
  } else if (opensFile && isOnlySummary(reader)) {
    const isRaw = line.startsWith(":");
    report(reader, reader.index, {
      rule: "empty-diff",
      message: `Found only the summary that \`${isRaw ? "--raw" : "--stat"}\` prints, expected the changed lines`,
      hint: isRaw ? "Add `-p`, as in `git diff-tree -p`." : "Run `git diff` without `--stat`.",
    });
    reader.index = reader.lines.length;
  } else {
    return false;
  }
  return true;
}

function skipUntil(reader: Reader, stops: (line: string) => boolean): void {
  do reader.index++;
  while (reader.index < reader.lines.length && !stops(reader.lines[reader.index] ?? ""));
}
