import { statSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { lineStart, listEntries } from "@plandiff/plan";
import { type InlayHint, type Location, type Position, Range } from "vscode-languageserver/node";
import { type Analysis, toRange } from "./analysis.ts";

/** The state of each entry that promises something which the code can show, at the end of its line. */
export function entryStates(analysis: Analysis): InlayHint[] {
  return (analysis.verified?.entries ?? []).flatMap(({ entry, state }) => {
    if (!entry.letter || state === "skipped") return [];
    const label = state.charAt(0).toUpperCase() + state.slice(1);
    return { position: toRange(analysis, entry.span).end, label, paddingLeft: true };
  });
}

/** The file that the entry on a line names, if it is there. */
export function listedFile({ plan, repo }: Analysis, { line }: Position): Location | undefined {
  const entry = listEntries(plan).find((each) => each.line === line + 1);
  const path = entry && join(repo, entry.path);
  if (!path || !isFile(path)) return undefined;
  return { uri: pathToFileURL(path).href, range: Range.create(0, 0, 0, 0) };
}

function isFile(path: string): boolean {
  try {
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

/** What is typed of a path, if an offset is in a `files` fence. A list may have no entry yet. */
export function typedPath(source: string, offset: number): string | undefined {
  const start = lineStart(source, offset);
  const fences = [...source.slice(0, start).matchAll(/(?:`{3,}|~{3,})[ \t]*(\w*).*/g)];
  if (fences.at(-1)?.[1]?.toLowerCase() !== "files") return undefined;
  return /^[ \t>]*(?:[-*] +)?(?:[AMD]:?[ \t]+)?([^\s#`]*)$/i.exec(source.slice(start, offset))?.[1];
}
