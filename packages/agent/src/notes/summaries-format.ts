import { posix } from "node:path";
import { type LineNote, quote } from "@plandiff/core";
import { z } from "zod";
import { formatRange } from "./line-notes.ts";
import type { Entry, EntryKey } from "./note-store.ts";
import { shortHash } from "./note-targets.ts";

type JsonObject = Record<string, unknown>;

/** An entry of a summaries file. An entry without a hash applies to any patch. */
interface StoredEntry extends Entry {
  hash?: string;
  /** A checksum of what the agent wrote, which shows whether a person has edited it since. */
  checksum?: string;
}

/** A summaries file. */
export interface Summaries {
  /** The whole file, including fields that this version does not know. */
  json: JsonObject;
  /** The entries by path. The summary is under `undefined`. */
  entries: Map<string | undefined, StoredEntry>;
  /** The key of each entry by its path as git would write it, as `a/b` for `./a/b` or `a\b`. */
  spellings: Map<string | undefined, string>;
}

/** A file that has nothing in it yet. */
export const noSummaries: Summaries = { json: {}, entries: new Map(), spellings: new Map() };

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
const entrySchema = z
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
  .transform((entry): StoredEntry => ({ ...entry, annotations: entry.annotations ?? [] }));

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
  if (!isObject(json) || (Object.keys(json).length > 0 && !hasKnownField(json))) {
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
    const { data, error } = entrySchema.safeParse(
      typeof value === "string" ? { note: value } : value,
    );
    if (data) entries.set(path, data);
    const [issue] = error?.issues ?? [];
    if (!issue) continue;
    const field = issue.path.length > 0 ? `, at ${z.core.toDotPath(issue.path)}` : "";
    const message = issue.message.replace(/^Invalid \w+: /, "");
    return {
      problem: `in ${path === undefined ? "the summary" : quote(path)}${field}: ${message}`,
    };
  }
  const spellings = new Map(
    Object.keys(files).map((path) => [posix.normalize(path.replaceAll("\\", "/")), path]),
  );
  return { json, entries, spellings };
}

function hasKnownField(json: JsonObject): boolean {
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

/** Finds the entry for a key, unless it was written for another patch. */
export function findEntry(summaries: Summaries, { path, hash }: EntryKey): Entry | undefined {
  const { entries, spellings } = summaries;
  const found = [path, spellings.get(path) ?? path].flatMap((key) => entries.get(key) ?? []);
  // What a person wrote comes before what an agent did.
  return (
    found.find((entry) => entry.hash === undefined) ?? found.find((entry) => entry.hash === hash)
  );
}

/** The paths of the entries that none of the keys finds. One with a hash is for another change. */
export function unusedPaths(summaries: Summaries, keys: readonly EntryKey[]): string[] {
  const used = new Set(keys.map((key) => findEntry(summaries, key)));
  return [...summaries.entries].flatMap(([path, entry]) =>
    path === undefined || entry.hash !== undefined || used.has(entry) ? [] : path,
  );
}

function checksumOf({ note, annotations }: Entry): string {
  const ranges = annotations.map((each) => [each.side, formatRange(each), each.text]);
  return shortHash([note, ranges]).slice(0, 8);
}

/**
 * Adds an agent's entries and returns the file's new text. An entry that still applies is kept. A
 * stale one is replaced, and moves to `outdated` if a person wrote any part of it.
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
    if (before && (before.checksum !== checksumOf(before) || hasExtraFields(fields?.annotations))) {
      outdated.push({ path, ...fields });
    }
    const annotations = entry.annotations.map((each) => ({
      lines: formatRange(each),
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

/** An agent's annotations have three fields, so a person must have added any others. */
function hasExtraFields(annotations: unknown): boolean {
  return Array.isArray(annotations) && annotations.some((each) => Object.keys(each).length > 3);
}
