import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { describeMark } from "@plandiff/core";
import { lineEnd, readOpeningTag } from "@plandiff/plan";
import { locateLine } from "@plandiff/verify";
import {
  type DefinitionParams,
  type InlayHint,
  type InlayHintParams,
  type Location,
  Range,
} from "vscode-languageserver/node";
import { type Analysis, toRange } from "./analysis.ts";
import { entryStates, listedFile } from "./lists.ts";

/** Each block's state, at the end of the line on which its opening tag ends. */
export function states(analysis: Analysis, { range }: InlayHintParams): InlayHint[] {
  const { source } = analysis.plan;
  const blocks = (analysis.verified?.results ?? []).map((result): InlayHint => {
    const { node, line, type } = result.block;
    const end = lineEnd(source, readOpeningTag(source, node).end);
    const position = toRange(analysis, { start: end, end }).end;
    const label = describeMark({ ...result, line, type });
    const reason = result.state === "skipped" ? `: ${result.reason}` : "";
    return { position, label: label + reason, paddingLeft: true };
  });
  return [...blocks, ...entryStates(analysis)].filter(
    ({ position }) => position.line >= range.start.line && position.line <= range.end.line,
  );
}

/** The line of the code that a line of a block stands for, or the file of an entry. */
export function definition(
  analysis: Analysis,
  { position }: DefinitionParams,
): Location | undefined {
  const { verified, repo } = analysis;
  const line = position.line + 1;
  const result = verified?.results.find(({ block }) => block.line <= line && line <= block.endLine);
  if (!verified || !result) return listedFile(analysis, position);
  const fence = toRange(analysis, result.block.fence.span);
  // Below the fence are the annotations, whose prose stands for no line.
  if (position.line > fence.end.line) return undefined;
  const found = locateLine(verified, result, position.line - fence.start.line);
  if (!found) return undefined;
  const range = Range.create(found.line - 1, 0, found.line - 1, 0);
  return { uri: pathToFileURL(join(repo, found.path)).href, range };
}
