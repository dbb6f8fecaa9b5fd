import { ruleUrl } from "@plandiff/core/explain";
import { printableJson } from "../terminal.ts";
import { allFixes, allProblems, countFiles, type Report } from "./report.ts";

/** The report for programs. Fields may be added, but none may change within a `schemaVersion`. */
export function reportJson(report: Report): string {
  const problems = allProblems(report).map(({ file, problem, diff }) => {
    const { place, fenceLine, rule, severity, message, hint, edits } = problem;
    const fixable = Boolean(edits?.length);
    return {
      file,
      line: place.start.line,
      column: place.start.column,
      endLine: place.end.line,
      endColumn: place.end.column,
      fenceLine,
      rule,
      severity,
      message,
      hint,
      fixable,
      edits: fixable ? edits : undefined,
      url: ruleUrl(rule),
      diff,
    };
  });
  const { files, results, failures } = report;
  const fixed = allFixes(report);
  return printableJson({
    schemaVersion: 1,
    files: countFiles(files),
    plans: report.gate?.plans,
    unreviewed: report.unreviewed,
    notChecked: report.gate?.notChecked,
    problems,
    fixed,
    results,
    failures,
  });
}
