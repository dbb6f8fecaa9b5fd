import { onlyPlan, verifyPlans } from "@plandiff/api";
import type { Edit, Problem } from "@plandiff/core";
import { describeFix } from "@plandiff/plan";
import { diffLines } from "diff";
import {
  type CodeAction,
  CodeActionKind,
  type CodeActionParams,
  CodeActionTriggerKind,
  type WorkspaceEdit,
} from "vscode-languageserver/node";
import { type Analysis, problemsOf, spanOf, toRange } from "./analysis.ts";
import { toDiagnostic } from "./diagnostics.ts";

const fixAllKind = `${CodeActionKind.SourceFixAll}.plandiff`;

/** The kinds of action that the server offers. */
export const codeActionKinds = [CodeActionKind.QuickFix, fixAllKind];

/** A quick fix for each repair on the lines of a range, and one action that makes every repair. */
export async function codeActions(
  analysis: Analysis,
  { range, context }: CodeActionParams,
): Promise<CodeAction[]> {
  const isWanted = (kind: string): boolean =>
    context.only?.some((only) => `${kind}.`.startsWith(`${only}.`)) ?? true;
  const repairs = analysis.verified?.repairs ?? analysis.plan.problems;
  const inRange = repairs.filter((repair) => {
    const { start, end } = toRange(analysis, spanOf(repair));
    return repair.edits?.length && start.line <= range.end.line && range.start.line <= end.line;
  });
  // An editor asks by itself at every move of the cursor, and fix-all costs a whole `verify --fix`.
  const isAsked = context.only || context.triggerKind !== CodeActionTriggerKind.Automatic;
  return [
    ...(isWanted(CodeActionKind.QuickFix) ? inRange.map((each) => quickFix(analysis, each)) : []),
    ...(isWanted(fixAllKind) && isAsked ? await fixAll(analysis) : []),
  ];
}

function quickFix(analysis: Analysis, repair: Problem): CodeAction {
  const { rule, place, edits = [], editSummary: summary } = repair;
  const { source } = analysis.plan;
  const changes = edits.map(({ start, end, text }) => ({
    from: source.slice(start, end),
    to: text,
  }));
  const repaired = problemsOf(analysis).filter(
    (problem) => problem.rule === rule && problem.place.start.offset === place.start.offset,
  );
  return {
    title: `Fix ${rule}: ${describeFix({ changes, summary })}`,
    kind: CodeActionKind.QuickFix,
    diagnostics: repaired.map((problem) => toDiagnostic(analysis, problem)),
    isPreferred: true,
    edit: toWorkspaceEdit(analysis, edits),
  };
}

async function fixAll(analysis: Analysis): Promise<CodeAction[]> {
  const { plan, repo, verified } = analysis;
  if (!verified) return [];
  const fixed = onlyPlan(await verifyPlans([{ plan }], { repo, fix: true }));
  const edits = changedLines(plan.source, fixed.plan.source);
  if (edits.length === 0) return [];
  const title = "Fix all that `plandiff verify --fix` can";
  return [{ title, kind: fixAllKind, edit: toWorkspaceEdit(analysis, edits) }];
}

/** Edits that touch only the lines that differ, so that the cursor, folds and marks stay. */
function changedLines(before: string, after: string): Edit[] {
  const edits: Edit[] = [];
  let offset = 0;
  let edit: Edit | undefined;
  for (const { added, removed, value } of diffLines(before, after)) {
    if (!added && !removed) edit = undefined;
    else if (!edit) {
      edit = { start: offset, end: offset, text: "" };
      edits.push(edit);
    }
    if (!added) offset += value.length;
    if (edit && added) edit.text += value;
    if (edit) edit.end = offset;
  }
  return edits;
}

/** The version makes an editor refuse the edits if the text has changed since. */
function toWorkspaceEdit(analysis: Analysis, edits: readonly Edit[]): WorkspaceEdit {
  const { uri, version } = analysis.document;
  const textEdits = edits.map((edit) => ({ range: toRange(analysis, edit), newText: edit.text }));
  return { documentChanges: [{ textDocument: { uri, version }, edits: textEdits }] };
}
