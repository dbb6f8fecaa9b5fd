import { plural } from "@plandiff/core";
import type { Paint } from "../terminal.ts";
import { allFixes, allProblems, countFiles, type Report, type ResultReport } from "./report.ts";

/** The colour of each severity. */
export const severityColours = { error: "red", warning: "yellow" } as const;

/** The colour of each state, in the order in which they are counted. */
export const stateColours = {
  pending: "cyan",
  applied: "green",
  conflict: "red",
  skipped: "yellow",
} as const;

/** The lines that end a report: the repairs made, the blocks' states and the problems left. */
export function summary(report: Report, paint: Paint): string {
  return [
    fixedLine(report),
    report.results && statesLine(report.results, paint),
    uncomparedLine(report),
    problemsLine(report, paint),
    fixableLine(report),
  ]
    .filter(Boolean)
    .join("\n");
}

function fixedLine(report: Report): string | undefined {
  const files = report.files.filter(({ fixed }) => fixed?.length).length;
  if (files === 0) return undefined;
  return `Fixed ${plural(allFixes(report).length, "problem")} in ${plural(files, "file")}.`;
}

function statesLine(results: readonly ResultReport[], paint: Paint): string {
  if (results.length === 0) return "No block was compared with the code.";
  const counts = Object.entries(stateColours).flatMap(([state, colour]) => {
    const count = results.filter((result) => result.state === state).length;
    return count > 0
      ? paint(colour, `${count} ${state === "conflict" ? "in conflict" : state}`)
      : [];
  });
  const listed = results.filter(({ type }) => type === "file").length;
  const totals = [
    ...(listed < results.length ? [plural(results.length - listed, "block")] : []),
    ...(listed > 0 ? [plural(listed, "listed path")] : []),
  ];
  return `${totals.join(" and ")}: ${counts.join(", ")}.`;
}

function uncomparedLine({ files }: Report): string | undefined {
  if (files.length > 0 && files.every(({ isAllProse }) => isAllProse))
    return "There is no diff or list to check. `plandiff verify --fix` writes them from a plan's labels.";
  const count = files.reduce((sum, { sketches = 0 }) => sum + sketches, 0);
  if (count === 0) return undefined;
  return `${count === 1 ? "1 other fence is a sketch, and was" : `${count} other fences are sketches, and were`} not compared.`;
}

function problemsLine({ files, failures, changes = [] }: Report, paint: Paint): string {
  const unplanned = changes.filter(({ problem }) => problem.rule === "unplanned-change");
  const amended = changes.filter(({ problem }) => problem.rule !== "unplanned-change");
  const inPlans = [
    ...files,
    ...amended.map(({ file, problem }) => ({ file, source: "", problems: [problem] })),
  ];
  const problems = inPlans.flatMap((file) => file.problems);
  const total = countFiles(files);
  const errors = problems.filter((problem) => problem.severity === "error").length;
  const warnings = problems.length - errors;
  const counts = [
    ...(errors > 0 ? [paint("red", plural(errors, "error"))] : []),
    ...(warnings > 0 ? [paint("yellow", plural(warnings, "warning"))] : []),
  ];
  const found = counts.join(" and ") || paint("green", "No problems");
  const left = files.some(({ fixed }) => fixed?.length) ? " left" : "";
  const affected = countFiles(inPlans.filter((file) => file.problems.length > 0));
  const affectedPart = affected > 0 && affected < total ? `${affected} of ` : "";
  const unshown = paint("red", `${plural(unplanned.length, "change")} that no plan shows`);
  const unplannedPart =
    unplanned.length > 0 ? `, ${problems.length > 0 ? "and" : "but"} ${unshown}` : "";
  const unchecked =
    failures.length > 0 ? ` ${plural(failures.length, "path")} could not be checked.` : "";
  return `${found}${left} in ${affectedPart}${plural(total, "file")}${unplannedPart}.${unchecked}`;
}

function fixableLine(report: Report): string | undefined {
  const count = allProblems(report).filter(({ problem }) => problem.edits?.length).length;
  if (count === 0) return undefined;
  const command = report.results || report.gate ? "verify" : "check";
  return `\`plandiff ${command} --fix\` can repair ${plural(count, "problem")}.`;
}
