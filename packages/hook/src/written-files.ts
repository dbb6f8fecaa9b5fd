import { readFile, stat } from "node:fs/promises";
import { resolve } from "node:path";
import { decodeText } from "@plandiff/system";
import { asText, type HookEvent } from "./event.ts";

/** A file that an agent has just written. */
export interface WrittenFile {
  path: string;
  text: string;
}

// A false positive only costs loading the parsers, so this is broad.
const signOfPlan =
  /(?<!`)<(?:CodeDiff|CodeSnippet|FileChanges)\b|(?:```|~~~)(?:[^\r\n`~]{0,999}[ \t]file=|[ \t]*files\b)/i;

/** The files of a write that may be plans, as they now are on disk. */
export async function readWrittenFiles(event: HookEvent): Promise<WrittenFile[]> {
  const files: WrittenFile[] = [];
  for (const path of new Set(namedPaths(event).map((each) => resolve(event.cwd, each)))) {
    if (!/\.mdx?$/i.test(path)) continue;
    // A patch also names the files that it moves away.
    if (!(await stat(path).catch(() => undefined))?.isFile()) continue;
    const decoded = decodeText(await readFile(path));
    if ("text" in decoded && signOfPlan.test(decoded.text))
      files.push({ path, text: decoded.text });
  }
  return files;
}

function namedPaths({ tool = "", input }: HookEvent): string[] {
  if (/^(?:Write|Edit|MultiEdit)$/.test(tool)) return [asText(input.file_path) ?? []].flat();
  if (tool !== "apply_patch") return [];
  const headers = asText(input.command)?.matchAll(
    /^\*\*\* (?:(?:Add|Update) File|Move to): (.+)/gm,
  );
  return [...(headers ?? [])].map(([, path = ""]) => path.trim());
}
