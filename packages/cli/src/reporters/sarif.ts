import { createRequire } from "node:module";
import { relative, sep } from "node:path";
import type { Edit, Problem, Rule } from "@plandiff/core";
import { explainRule, toMarkdown, toPlainText } from "@plandiff/core/explain";
import { describeFix } from "@plandiff/plan";
import type * as Sarif from "sarif";
import { displayPath, standardStream } from "../files/display-path.ts";
import { printableJson } from "../terminal.ts";
import { abridgeDiff } from "./abridge-diff.ts";
import { gateLines } from "./gate-lines.ts";
import { allFixes, allProblems, type Report } from "./report.ts";
import { shorten } from "./shorten.ts";
import { sourceRoot } from "./source-root.ts";

const schema =
  "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";
const rootId = "%SRCROOT%";

/** GitHub's code scanning rejects a run with more results, and limits a rule's description. */
const maxResults = 25_000;
const maxDescriptionLength = 1000;

/**
 * The report as a SARIF 2.1.0 log. Every result opens an alert in a code scanning service, so
 * repaired problems are listed as notifications instead. The log is read on another machine, so
 * it has no link or path that holds only on this one.
 */
export function reportSarif(report: Report): string {
  const { version } = createRequire(import.meta.url)("plandiff/package.json");
  const root = sourceRoot();
  const found = allProblems(report);
  const problems = found.length > maxResults ? errorsFirst(found).slice(0, maxResults) : found;
  const ruleIds = [...new Set(problems.map(({ problem }) => problem.rule))];

  const fixes = allFixes(report).map(
    (fix): Sarif.Notification => ({
      level: "note",
      message: plainMessage(`Fixed ${fix.rule}. ${describeFix(fix)}`),
      locations: [
        location(artifactLocation(root, fix.file), {
          startLine: fix.line,
          startColumn: fix.column,
        }),
      ],
    }),
  );
  const failures = report.failures.map(
    (failure): Sarif.Notification => ({ level: "error", message: plainMessage(failure) }),
  );
  const overflow: Sarif.Notification = {
    level: "warning",
    message: plainMessage(
      `Only ${maxResults} of ${found.length} problems are listed, errors first.`,
    ),
  };
  const outcomes = gateLines(report)
    .map((lines) => lines.join("\n"))
    .map((line): Sarif.Notification => ({ level: "note", message: plainMessage(line) }));
  const run: Sarif.Run = {
    tool: {
      driver: {
        name: "plandiff",
        semanticVersion: version,
        rules: ruleIds.map(describeRule),
      },
    },
    invocations: [
      {
        executionSuccessful: failures.length === 0,
        toolExecutionNotifications: [
          ...outcomes,
          ...failures,
          ...(found.length > maxResults ? [overflow] : []),
          ...fixes,
        ],
      },
    ],
    originalUriBaseIds: { [rootId]: { description: { text: "The root of the repository" } } },
    columnKind: "utf16CodeUnits",
    newlineSequences: ["\r\n", "\n", "\r"],
    results: problems.map(({ file, problem, diff }) => ({
      ruleId: problem.rule,
      ruleIndex: ruleIds.indexOf(problem.rule),
      ...describeProblem(problem, artifactLocation(root, file)),
      ...(diff !== undefined && { properties: { diff: abridgeDiff(diff) } }),
    })),
    ...(report.results && { properties: { results: report.results } }),
  };
  return printableJson({ $schema: schema, version: "2.1.0", runs: [run] } satisfies Sarif.Log);
}

function errorsFirst<Item extends { problem: Problem }>(items: readonly Item[]): Item[] {
  const rank = ({ problem }: Item): number => (problem.severity === "error" ? 0 : 1);
  return items.toSorted((a, b) => rank(a) - rank(b));
}

function describeRule(rule: Rule): Sarif.ReportingDescriptor {
  const explanation = explainRule(rule);
  const { summary, details, severity } = explanation;
  return {
    id: rule,
    shortDescription: { text: summary },
    fullDescription: { text: shorten([summary, ...details].join(" "), maxDescriptionLength) },
    help: { text: toPlainText(explanation), markdown: toMarkdown(explanation) },
    defaultConfiguration: { level: severity },
  };
}

function describeProblem(problem: Problem, file: Sarif.ArtifactLocation): Sarif.Result {
  const { severity, message, hint, place, edits } = problem;
  const region = {
    startLine: place.start.line,
    startColumn: place.start.column,
    endLine: place.end.line,
    endColumn: place.end.column,
  };
  return {
    level: severity,
    message: plainMessage(hint ? `${message}\n${hint}` : message),
    locations: [location(file, region)],
    ...(edits?.length && {
      fixes: [
        { artifactChanges: [{ artifactLocation: file, replacements: edits.map(replacement) }] },
      ],
    }),
  };
}

function replacement({ start, end, text }: Edit): Sarif.Replacement {
  return {
    deletedRegion: { charOffset: start, charLength: end - start },
    insertedContent: { text },
  };
}

function location(file: Sarif.ArtifactLocation, region: Sarif.Region): Sarif.Location {
  return { physicalLocation: { artifactLocation: file, region } };
}

function artifactLocation(root: string, file: string): Sarif.ArtifactLocation {
  if (file === displayPath(standardStream)) {
    // Code scanning needs a `uri` on every location.
    return { uri: "stdin", description: { text: "Standard input" } };
  }
  return {
    uri: relative(root, file).split(sep).map(encodeURIComponent).join("/"),
    uriBaseId: rootId,
  };
}

/** Escapes text for a SARIF message, where `{0}` is a placeholder and `[text](target)` a link. */
function plainMessage(text: string): Sarif.Message {
  const unlinked = text.includes("](") ? text.replace(/[\\[\]]/g, "\\$&") : text;
  return { text: unlinked.replace(/[{}]/g, "$&$&") };
}
