import { type Problem, plural, ruleUrl } from "@plandiff/diff";
import { type Paint, printable } from "../terminal.ts";
import { codeFrame } from "./code-frame.ts";
import type { FileReport, Report } from "./report.ts";

const colours = { error: "red", warning: "yellow" } as const;

/** The report for people: each problem above its source, then a summary. */
export function reportPretty(report: Report, paint: Paint): string {
  if (report.files.length === 0) return "";
  const problems = report.files.flatMap((file) => describeFile(file, paint));
  return `${[...problems, summary(report, paint)].join("\n\n")}\n`;
}

function describeFile({ file, source, problems }: FileReport, paint: Paint): string[] {
  // These are the line endings that MDX counts.
  const lines = source ? source.split(/\r\n?|\n/) : [];
  if (lines.at(-1) === "") lines.pop();
  return problems.map((problem) => describe(problem, printable(file), lines, paint));
}

function describe(problem: Problem, file: string, lines: string[], paint: Paint): string {
  const { place, severity, rule, message, hint } = problem;
  const colour = colours[severity];
  const location = paint("bold", `${file}:${place.start.line}:${place.start.column}`);
  const frame = codeFrame(lines, place)
    ?.replace(/(?<=^ +\|) +\^+$/m, (carets) => paint(colour, carets))
    .replace(/(?<=^[ >]) +\d* \|/gm, (gutter) => paint("dim", gutter))
    .replace(/^>/m, paint(colour, ">"));
  return [
    `${location} ${paint(colour, severity)} ${paint("dim", rule)}`,
    `  ${printable(message)}`,
    ...(frame ? ["", frame, ""] : []),
    ...(hint ? [`  ${paint("cyan", "hint:")} ${printable(hint)}`] : []),
    `  ${paint("dim", ruleUrl(rule))}`,
  ].join("\n");
}

function summary({ files, failures }: Report, paint: Paint): string {
  const problems = files.flatMap((file) => file.problems);
  const errors = problems.filter((problem) => problem.severity === "error").length;
  const warnings = problems.length - errors;
  const counts = [
    ...(errors > 0 ? [paint("red", plural(errors, "error"))] : []),
    ...(warnings > 0 ? [paint("yellow", plural(warnings, "warning"))] : []),
  ];
  const found = counts.join(" and ") || paint("green", "No problems");
  const affected = files.filter((file) => file.problems.length > 0).length;
  const share = affected > 0 && affected < files.length ? `${affected} of ` : "";
  const unchecked =
    failures.length > 0 ? ` ${plural(failures.length, "path")} could not be checked.` : "";
  return `${found} in ${share}${plural(files.length, "file")}.${unchecked}`;
}
