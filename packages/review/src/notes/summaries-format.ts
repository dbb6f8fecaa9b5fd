import { type LineNote, quote } from "@plandiff/core";
import { z } from "zod";
import { linesOf } from "./line-notes.ts";
import type { Entry, EntryKey } from "./note-store.ts";
import { shortHash } from "./subjects.ts";

type JsonObject = Record<string, unknown>;

/** An entry of a summaries file. One with no hash holds for any patch. */
interface Listed extends Entry {
  hash?: string;
  /** Of the words as an agent wrote them, which tells whether a person has edited them since. */
  checksum?: string;
}

/** A summaries file. */
export interface Summaries {
  /** All of it, with the fields that this version does not know. */
  json: JsonObject;
  /** By path, and the summary under `undefined`. */
  entries: Map<string | undefined, Listed>;
}

/** A file that has nothing in it yet. */
export const noSummaries: Summaries = { json: {}, entries: new Map() };

const linesHint = 'expected a line or a range, such as 8 or "8-9"';
const annotation = z
  .object({
    lines: z
      .union([z.string(), z.number().transform(String)], linesHint)
      .pipe(z.string().regex(/^[1-9]\d{0,14}(-[1-9]\d{0,14})?$/, linesHint)),
    side: z.enum(["old", "new"]).default("new"),
    text: z.string(),
  })
  .transform(({ lines, side, text }): LineNote => {
    const [start = 0, end = start] = lines.split("-").map(Number);
    return { side, start, end, text };
  });
const listed = z
  .object(
    {
      note: z.string().optional(),
      annotations: z.array(annotation).optional(),
      hash: z.string().optional(),
      checksum: z.string().optional(),
    },
    "expected a string or an object",
  )
  .refine((entry) => entry.note !== undefined || entry.annotations, {
    error: "expected `note` or `annotations`",
  })
  .transform((entry): Listed => ({ ...entry, annotations: entry.annotations ?? [] }));

const isObject = (value: unknown): value is JsonObject =>
  typeof value === "object" && value !== null && !Array.isArray(value);

/** Reads the text of a summaries file, or says what is wrong with it. */
export function parseSummaries(text: string): Summaries | { problem: string } {
  let json: unknown;
  try {
    json = JSON.parse(text);
  } catch (error) {
    return { problem: `it is not JSON (${(error as Error).message})` };
  }
  if (!isObject(json) || (Object.keys(json).length > 0 && !isOurs(json))) {
    return { problem: "expected an object with `summary` or `files`" };
  }
  const { schemaVersion = 1, summary, files = {}, outdated = [] } = json;
  if (schemaVersion !== 1) {
    return {
      problem: `its schemaVersion is ${quote(JSON.stringify(schemaVersion))}, and this version of plandiff reads only 1`,
    };
  }
  if (!isObject(files)) return { problem: "expected `files` to be an object, with paths as keys" };
  if (!Array.isArray(outdated)) return { problem: "expected `outdated` to be an array" };
  const repeated = repeatedKey(text, json);
  if (repeated !== undefined) return { problem: `one object has ${quote(repeated)} twice` };

  const entries: Summaries["entries"] = new Map();
  for (const [path, value] of [[undefined, summary] as const, ...Object.entries(files)]) {
    if (value === undefined) continue;
    const { data, error } = listed.safeParse(typeof value === "string" ? { note: value } : value);
    if (data) entries.set(path, data);
    const [issue] = error?.issues ?? [];
    if (!issue) continue;
    const field = issue.path.length > 0 ? `, at ${z.core.toDotPath(issue.path)}` : "";
    const message = issue.message.replace(/^Invalid \w+: /, "");
    return {
      problem: `in ${path === undefined ? "the summary" : quote(path)}${field}: ${message}`,
    };
  }
  return { json, entries };
}

function isOurs(json: JsonObject): boolean {
  return ["schemaVersion", "summary", "files"].some((name) => name in json);
}

/** `JSON.parse` keeps only the last of two equal keys, and a write would then lose the first. */
function repeatedKey(text: string, json: unknown): string | undefined {
  const keysOf = (source: string): string[] =>
    [...source.matchAll(/("[^"\\]*(?:\\.[^"\\]*)*")\s*(:)?/g)]
      .flatMap(([, key = "", colon]) => (colon ? [JSON.parse(key) as string] : []))
      .sort();
  const kept = keysOf(JSON.stringify(json));
  return keysOf(text).find((key, index) => key !== kept[index]);
}

/** The entry that holds for a key. */
export function findEntry({ entries }: Summaries, { path, hash }: EntryKey): Entry | undefined {
  const entry = entries.get(path);
  return entry && (entry.hash ?? hash) === hash ? entry : undefined;
}

function checksumOf({ note, annotations }: Entry): string {
  const ranges = annotations.map((each) => [each.side, linesOf(each), each.text]);
  return shortHash([note, ranges]).slice(0, 8);
}

/**
 * The text of a file with an agent's entries added. An entry that still holds stays, and one that
 * does not moves to `outdated` if a person has written any of it.
 */
export function addEntries(
  summaries: Summaries,
  added: Iterable<readonly [EntryKey, Entry]>,
): string {
  const { json, entries } = summaries;
  const files = new Map(Object.entries((json.files ?? {}) as JsonObject));
  const outdated = [...((json.outdated ?? []) as unknown[])];
  let { summary } = json;
  for (const [key, entry] of added) {
    if (findEntry(summaries, key)) continue;
    const { path, hash } = key;
    const before = entries.get(path);
    const fields = (path === undefined ? summary : files.get(path)) as JsonObject | undefined;
    if (before && (before.checksum !== checksumOf(before) || hasOwnFields(fields?.annotations))) {
      outdated.push({ path, ...fields });
    }
    const annotations = entry.annotations.map((each) => ({
      lines: linesOf(each),
      side: each.side,
      text: each.text,
    }));
    const after = {
      ...fields,
      note: entry.note,
      annotations: annotations.length > 0 ? annotations : undefined,
      hash,
      checksum: checksumOf(entry),
    };
    if (path === undefined) summary = after;
    else files.set(path, after);
  }
  const whole = { schemaVersion: 1, summary, ...json, files: Object.fromEntries(files) };
  return `${JSON.stringify({ ...whole, summary, ...(outdated.length > 0 && { outdated }) }, undefined, 2)}\n`;
}

/** An agent's annotations have three fields. */
function hasOwnFields(annotations: unknown): boolean {
  return Array.isArray(annotations) && annotations.some((each) => Object.keys(each).length > 3);
}
