import { explainAdvice, type Problem, plural } from "@plandiff/core";
import { describeFix } from "@plandiff/plan";
import stringWidth from "string-width";
import { type Paint, printable, printableSource } from "../terminal.ts";
import { abridgeDiff } from "./abridge-diff.ts";
import { codeFrame } from "./code-frame.ts";
import { gateLines } from "./gate-lines.ts";
import { allFixes, type FileReport, type Report, type ResultReport } from "./report.ts";
import { severityColours, stateColours, summary } from "./summary.ts";

const markerColours = { "+": "green", "-": "red", "@": "cyan" } as const;
const maxDiffLines = 200;
const maxDiffLength = 20_000;

/** The default report: the repairs, each problem with its source, each block's state, a summary. */
export function reportPretty(report: Report, paint: Paint): string {
  if (report.files.length === 0 && !report.gate) return "";
  const parts = [
    gateLines(report).flat().map(printable).join("\n"),
    describeFixes(report, paint),
    ...report.files.flatMap((file) => describeFile(file, paint)),
    ...(report.changes ?? []).map(({ file, problem, diff }) =>
      describeProblem(problem, file, diffFrame(diff, paint), paint),
    ),
    describeResults(report.results ?? [], paint),
    allowedAmendments(report, paint),
    summary(report, paint),
  ];
  return `${parts.filter(Boolean).join("\n\n")}\n`;
}

/** An amendment that is not allowed has its diff under its error. */
function allowedAmendments({ gate, changes = [] }: Report, paint: Paint): string {
  const shown = new Set(changes.map(({ file }) => file));
  return (gate?.plans ?? [])
    .flatMap(({ file, diff }) =>
      diff && !shown.has(file)
        ? `The amendment of ${printable(file)}:\n\n${diffFrame(diff, paint)}`
        : [],
    )
    .join("\n\n");
}

function describeFixes(report: Report, paint: Paint): string {
  return allFixes(report)
    .flatMap((fix) => [
      `${formatLocation(fix.file, fix, paint)} ${paint("green", "fixed")} ${paint("dim", fix.rule)}`,
      `  ${printable(describeFix(fix))}`,
    ])
    .join("\n");
}

function describeFile({ file, source, problems }: FileReport, paint: Paint): string[] {
  // These are the line endings that MDX counts.
  const lines = source ? source.split(/\r\n?|\n/) : [];
  if (lines.at(-1) === "") lines.pop();
  return problems.map((problem) =>
    describeProblem(problem, file, sourceFrame(problem, lines, paint), paint),
  );
}

function describeProblem(
  problem: Problem,
  file: string,
  frame: string | undefined,
  paint: Paint,
): string {
  const { place, severity, rule, message, hint } = problem;
  return [
    `${formatLocation(file, place.start, paint)} ${paint(severityColours[severity], severity)} ${paint("dim", rule)}`,
    `  ${printable(message)}`,
    ...(frame ? ["", frame, ""] : []),
    ...(hint
      ? [`  ${paint("cyan", "hint:")} ${hint.split("\n").map(printableLine).join("\n    ")}`]
      : []),
    `  ${paint("dim", explainAdvice(rule))}`,
  ].join("\n");
}

/** A hint may show lines of code, whose tabs are indentation. */
function printableLine(line: string): string {
  return printable(line.replace(/^\t+/, (tabs) => "    ".repeat(tabs.length)));
}

function formatLocation(file: string, at: { line: number; column: number }, paint: Paint): string {
  return paint("bold", `${printable(file)}:${at.line}:${at.column}`);
}

function sourceFrame(problem: Problem, lines: string[], paint: Paint): string | undefined {
  const colour = severityColours[problem.severity];
  return codeFrame(lines, problem.place)
    ?.replace(/(?<=^ +\|) +\^+$/m, (carets) => paint(colour, carets))
    .replace(/(?<=^[ >]) +\d* \|/gm, (gutter) => paint("dim", gutter))
    .replace(/^>/m, paint(colour, ">"));
}

function diffFrame(diff: string, paint: Paint): string {
  const lines = diff ? abridgeDiff(diff).replace(/\n$/, "").split("\n") : [];
  let length = 0;
  const fitting = lines.slice(0, maxDiffLines).filter((line) => {
    length += line.length;
    return length <= maxDiffLength;
  });
  const shown = fitting.map((line) => {
    const colour = markerColours[line.charAt(0) as keyof typeof markerColours];
    return colour ? paint(colour, printableSource(line)) : printableSource(line);
  });
  const more = lines.length - shown.length;
  if (more > 0) shown.push(paint("dim", `… ${plural(more, "more line")}, which --format json has`));
  return shown.map((line) => `  ${paint("dim", "|")} ${line}`).join("\n");
}

function describeResults(results: readonly ResultReport[], paint: Paint): string {
  const places = results.map(({ plan, line }) => `${printable(plan)}:${line}`);
  const width = places.reduce((widest, place) => Math.max(widest, stringWidth(place)), 0);
  return results
    .map(({ file, state, type, letter, reason }, index) => {
      const place = places[index] ?? "";
      const details = [
        type === "snippet" && type,
        type === "file" && `listed${letter ? ` as ${letter}` : ""}`,
        reason,
      ]
        .filter(Boolean)
        .join(", ");
      return [
        paint(stateColours[state], state.padEnd("conflict".length)),
        paint("dim", place) + " ".repeat(width - stringWidth(place)),
        printable(file || "a diff") + (details && paint("dim", ` (${printable(details)})`)),
      ].join("  ");
    })
    .join("\n");
}
