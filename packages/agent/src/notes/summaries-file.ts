import { readFile, stat } from "node:fs/promises";
import {
  type DecodedText,
  decodeText,
  encodeText,
  errorReason,
  UsageError,
  writeAtomically,
} from "@plandiff/system";
import type { Entry, EntryKey, NoteStore } from "./note-store.ts";
import {
  addEntries,
  findEntry,
  noSummaries,
  parseSummaries,
  unusedPaths,
} from "./summaries-format.ts";

const maxBytes = 32 * 1024 * 1024;

/**
 * Stores notes in a file that people edit too. While the file is invalid, its last valid notes are
 * used, and the agent's new notes wait in memory until it is fixed.
 */
export async function openSummariesFile(path: string, hasAgent: boolean): Promise<NoteStore> {
  if (path === "" || path === "-") throw new UsageError("--summaries takes the name of a file");
  let valid = noSummaries;
  let validText: string | undefined;
  let failure: string | undefined;
  const unsaved = new Map<string | undefined, readonly [EntryKey, Entry]>();

  const parse = (text: string | undefined): void => {
    if (text === undefined || text === validText) return;
    // An editor empties a file before it writes it.
    if (text.trim() === "" && valid.entries.size > 0) throw new Error("it is empty");
    const parsed = text.trim() === "" ? noSummaries : parseSummaries(text);
    if ("problem" in parsed) throw new Error(parsed.problem);
    valid = parsed;
    validText = text;
  };

  /** Reads the file and adds the unsaved entries. Resolves to false if it exists but is unusable. */
  const sync = async (): Promise<boolean> => {
    let verb = "read";
    try {
      const saved = await readText(path);
      const text = saved?.text;
      parse(text);
      if (unsaved.size > 0) {
        verb = "write";
        const next = addEntries(valid, unsaved.values());
        const beforeRename = async (): Promise<void> => {
          if ((await readText(path))?.text !== text) throw new Error("it was edited meanwhile");
        };
        await writeAtomically(path, saved ? encodeLike(saved, next) : next, { beforeRename });
        unsaved.clear();
        parse(next);
      } else if (text === undefined && (!hasAgent || validText !== undefined)) {
        failure = `cannot read the notes in ${path}: there is no such file`;
        return true;
      }
      failure = undefined;
      return true;
    } catch (error) {
      failure = `cannot ${verb} the notes in ${path}: ${errorReason(error)}`;
      return false;
    }
  };

  if (!(await sync())) throw new UsageError(failure);
  return {
    load: async () => void (await sync()),
    find: (key) => findEntry(valid, key),
    unusedPaths: (keys) => unusedPaths(valid, keys),
    async save(entries) {
      for (const entry of entries) unsaved.set(entry[0].path, entry);
      await sync();
    },
    error: () => failure,
  };
}

/** Resolves to `undefined` if there is no such file. */
async function readText(path: string): Promise<DecodedText | undefined> {
  const stats = await stat(path).catch((error: NodeJS.ErrnoException) => {
    if (error.code !== "ENOENT") throw error;
  });
  if (!stats) return undefined;
  if (!stats.isFile()) throw new Error("it is not a regular file");
  if (stats.size > maxBytes) throw new Error("it is over 32 MiB");
  const decoded = decodeText(await readFile(path));
  if ("error" in decoded) throw new Error(`${decoded.error}. Save it as UTF-8.`);
  return decoded;
}

/** Encodes a text with the encoding and the line endings of an existing file. */
function encodeLike(file: DecodedText, text: string): Buffer {
  const lineEnding = file.text.includes("\r\n") ? "\r\n" : "\n";
  return encodeText({ ...file, text: text.replaceAll("\n", lineEnding) });
}
