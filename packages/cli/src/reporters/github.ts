import { explainAdvice, plural, revealHidden } from "@plandiff/core";
import { describeFix } from "@plandiff/plan";
import { displayPath, standardStream } from "../files/display-path.ts";
import { type Paint, printable } from "../terminal.ts";
import { abridgeDiff } from "./abridge-diff.ts";
import { gateLines } from "./gate-lines.ts";
import { allFixes, allProblems, type Report } from "./report.ts";
import { shorten } from "./shorten.ts";
import { pathFromRoot, sourceRoot } from "./source-root.ts";
import { summary } from "./summary.ts";

type Properties = Record<string, string | number | undefined>;

const levels = ["error", "warning", "notice"] as const;

interface GitHubAnnotation {
  level: (typeof levels)[number];
  properties: Properties;
  message: string;
  /** Last lines, which stay when the message is cut. */
  footer?: string[];
}

/** The runner cuts a longer message, and only logs a step's further commands of a level. */
const maxMessageLength = 4096;
const maxPerLevel = 10;

/**
 * The report as GitHub Actions workflow commands, then the summary. Text from a file is printed
 * only inside a command, escaped, so that the runner cannot mistake it for another command.
 */
export function reportGithub(report: Report, paint: Paint): string {
  const root = sourceRoot();
  // The log shows only a command's message, so the message names the place too.
  const annotate = (
    level: GitHubAnnotation["level"],
    file: string,
    at: Properties,
    [first, ...rest]: string[],
  ): GitHubAnnotation => {
    const path = file === displayPath(standardStream) ? undefined : pathFromRoot(root, file);
    const place = `${printable(path ?? file)}:${at.line}`;
    const properties = path === undefined ? { title: at.title } : { file: path, ...at };
    return { level, properties, message: [`${place}: ${first}`, ...rest].join("\n") };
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
    const lines = [message, hint ?? "", ...abridgeDiff(diff ?? "").split("\n")].filter(Boolean);
    return { ...annotate(severity, file, at, lines), footer: [explainAdvice(rule)] };
  });
  const fixes = allFixes(report).map((fix) =>
    annotate("notice", fix.file, { line: fix.line, title: `plandiff fixed ${fix.rule}` }, [
      describeFix(fix),
    ]),
  );
  const skipped = (report.results ?? [])
    .filter(({ state, type, letter }) => state === "skipped" && (type !== "file" || letter))
    .map(({ plan, line, file, reason }) =>
      annotate("notice", plan, { line, title: "plandiff skipped" }, [
        `Skipped ${file || "a diff"}, since ${reason}.`,
      ]),
    );
  const failures = report.failures.map(
    (message): GitHubAnnotation => ({ level: "error", properties: { title: "plandiff" }, message }),
  );
  const summaryLines = report.files.length > 0 ? [summary(report, paint)] : [];
  const outcomes = gateLines(report).map(
    (lines): GitHubAnnotation => ({
      level: "notice",
      properties: { title: "plandiff gate" },
      message: lines.join("\n"),
    }),
  );
  const annotations = withOverflowFooters([
    ...outcomes,
    ...problems,
    ...failures,
    ...fixes,
    ...skipped,
  ]);
  return [...annotations.map(command), ...summaryLines].map((line) => `${line}\n`).join("");
}

/** Tells, in the last annotation of a level that GitHub shows, how many follow in the log. */
function withOverflowFooters(annotations: readonly GitHubAnnotation[]): GitHubAnnotation[] {
  const footers = new Map<GitHubAnnotation | undefined, string>();
  for (const level of levels) {
    const all = annotations.filter((annotation) => annotation.level === level);
    if (all.length <= maxPerLevel) continue;
    const more = plural(all.length - maxPerLevel, `more ${level}`);
    footers.set(
      all[maxPerLevel - 1],
      `GitHub shows ${maxPerLevel}. See the step's log for ${more}.`,
    );
  }
  return annotations.map((annotation) => {
    const overflow = footers.get(annotation);
    return overflow
      ? { ...annotation, footer: [...(annotation.footer ?? []), overflow] }
      : annotation;
  });
}

function command({ level, properties, message, footer = [] }: GitHubAnnotation): string {
  const list = Object.entries(properties).map(
    ([key, value]) => `${key}=${escapeText(String(value), /[%\n:,]/g)}`,
  );
  const ending = footer.map((line) => `\n${line}`).join("");
  // The runner measures the message after it has undone the escapes.
  const text = shorten(revealHidden(message), maxMessageLength - ending.length) + ending;
  return `::${level} ${list.join(",")}::${text.replace(/[%\n]/g, encodeURIComponent)}`;
}

function escapeText(text: string, special: RegExp): string {
  return revealHidden(text).replace(special, encodeURIComponent);
}
