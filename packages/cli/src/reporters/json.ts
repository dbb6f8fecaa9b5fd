import { ruleUrl } from "@plandiff/diff";
import { printableJson } from "../terminal.ts";
import type { Report } from "./report.ts";

/** The report for programs. Fields may be added, but none may change within a `schemaVersion`. */
export function reportJson({ files, failures }: Report): string {
  const problems = files.flatMap(({ file, problems }) =>
    problems.map(({ place: { start, end }, fenceLine, rule, severity, message, hint, edits }) => ({
      file,
      line: start.line,
      column: start.column,
      endLine: end.line,
      endColumn: end.column,
      fenceLine,
      rule,
      severity,
      message,
      hint,
      fixable: Boolean(edits?.length),
      url: ruleUrl(rule),
    })),
  );
  return printableJson({ schemaVersion: 1, files: files.length, problems, failures });
}
