import type { Problem } from "@plandiff/core";
import { explainRule, ruleUrl, toMarkdown, toPlainText } from "@plandiff/core/explain";
import {
  type Diagnostic,
  DiagnosticSeverity,
  type Hover,
  type HoverParams,
  type MarkupKind,
  Range,
} from "vscode-languageserver/node";
import { type Analysis, problemsOf, spanOf, toOffset, toRange } from "./analysis.ts";

const severities = { error: DiagnosticSeverity.Error, warning: DiagnosticSeverity.Warning };

/** A plan's problems, and the reason if it could not be compared with the code. */
export function diagnostics(analysis: Analysis): Diagnostic[] {
  const found = problemsOf(analysis).map((problem) => toDiagnostic(analysis, problem));
  return analysis.failure === undefined ? found : [notVerified(analysis.failure), ...found];
}

/** An error at the top of a plan, since no diagnostic at all would look like a pass. */
export function notVerified(reason: string): Diagnostic {
  return {
    range: Range.create(0, 0, 0, 0),
    severity: DiagnosticSeverity.Error,
    source: "plandiff",
    message: `This plan was not compared with the code: ${reason}`,
  };
}

/** A problem in the protocol's terms. */
export function toDiagnostic(analysis: Analysis, problem: Problem): Diagnostic {
  const { rule, severity, message, hint } = problem;
  return {
    range: toRange(analysis, spanOf(problem)),
    severity: severities[severity],
    source: "plandiff",
    code: rule,
    codeDescription: { href: ruleUrl(rule) },
    message: hint ? `${message}\n${hint}` : message,
  };
}

/**
 * The text of each rule that is broken at a position, in the format that the client prefers. It holds
 * nothing from the plan.
 */
export function hover(
  analysis: Analysis,
  { position }: HoverParams,
  formats: MarkupKind[] = [],
): Hover | undefined {
  const offset = toOffset(analysis, position);
  const here = problemsOf(analysis).filter(
    ({ place }) => place.start.offset <= offset && offset <= place.end.offset,
  );
  const kind = formats[0] === "markdown" ? "markdown" : "plaintext";
  const texts = [...new Set(here.map(({ rule }) => rule))].map((rule) =>
    kind === "markdown"
      ? `**${rule}**\n\n${toMarkdown(explainRule(rule))}`
      : `${rule}\n\n${toPlainText(explainRule(rule))}`,
  );
  if (texts.length === 0) return undefined;
  return { contents: { kind, value: texts.join("\n\n---\n\n") } };
}
