import { explainAdvice, revealHidden } from "@plandiff/core";
import { displayPath, standardStream } from "../files/display-path.ts";
import { type Paint, printable } from "../terminal.ts";
import { describeFix } from "./describe-fix.ts";
import { allFixes, allProblems, type Report } from "./report.ts";
import { pathFromRoot, sourceRoot } from "./source-root.ts";
import { summary } from "./summary.ts";

type Properties = Record<string, string | number | undefined>;

const maxDiffLines = 200;

/**
 * The report as GitHub Actions workflow commands, then the summary. Text from a file is printed
 * only inside a command, escaped, so that the runner cannot mistake it for another command.
 */
export function reportGithub(report: Report, paint: Paint): string {
  const root = sourceRoot();
  // The log shows only a command's message, so the message names the place too.
  const annotate = (
    level: string,
    file: string,
    at: Properties,
    [first, ...rest]: string[],
  ): string => {
    const path = file === displayPath(standardStream) ? undefined : pathFromRoot(root, file);
    const place = `${printable(path ?? file)}:${at.line}`;
    const properties = path === undefined ? { title: at.title } : { file: path, ...at };
    return command(level, properties, [`${place}: ${first}`, ...rest].join("\n"));
  };

  const problems = allProblems(report).map(({ file, problem, diff }) => {
    const { place, severity, rule, message, hint } = problem;
    const { start, end } = place;
    // GitHub takes columns only within one line, and its last column is inclusive.
    const columns = start.line === end.line && {
      col: start.column,
      endColumn: Math.max(start.column, end.column - 1),
    };
    const at = { line: start.line, endLine: end.line, ...columns, title: `plandiff ${rule}` };
    const lines = [message, hint ?? "", ...firstLines(diff ?? ""), explainAdvice(rule)];
    return annotate(severity, file, at, lines.filter(Boolean));
  });
  const fixes = allFixes(report).map((fix) =>
    annotate("notice", fix.file, { line: fix.line, title: `plandiff fixed ${fix.rule}` }, [
      describeFix(fix),
    ]),
  );
  const skipped = (report.results ?? [])
    .filter(({ state }) => state === "skipped")
    .map(({ plan, line, file, reason }) =>
      annotate("notice", plan, { line, title: "plandiff skipped" }, [
        `Skipped ${file || "a diff"}, since ${reason}.`,
      ]),
    );
  const failures = report.failures.map((failure) =>
    command("error", { title: "plandiff" }, failure),
  );
  const summaryLines = report.files.length > 0 ? [summary(report, paint)] : [];
  return [...problems, ...failures, ...fixes, ...skipped, ...summaryLines]
    .map((line) => `${line}\n`)
    .join("");
}

function firstLines(diff: string): string[] {
  const lines = diff.split("\n");
  return lines.length > maxDiffLines ? [...lines.slice(0, maxDiffLines), "…"] : lines;
}

function command(name: string, properties: Properties, message: string): string {
  const list = Object.entries(properties).map(
    ([key, value]) => `${key}=${escapeText(String(value), /[%\n:,]/g)}`,
  );
  return `::${name} ${list.join(",")}::${escapeText(message, /[%\n]/g)}`;
}

function escapeText(text: string, special: RegExp): string {
  return revealHidden(text).replace(special, encodeURIComponent);
}
