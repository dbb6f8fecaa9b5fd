import { readFile, stat } from "node:fs/promises";
import {
  type DecodedText,
  decodeText,
  encodeText,
  errorReason,
  writeAtomically,
} from "@plandiff/system";
import { ReviewError } from "../review-error.ts";
import type { Entry, EntryKey, NoteStore } from "./note-store.ts";
import { addEntries, findEntry, noSummaries, parseSummaries } from "./summaries-format.ts";

const maxBytes = 32 * 1024 * 1024;

/**
 * The notes in a file that people edit too. While it is broken, its last good notes stand, and an
 * agent's new ones wait for it to be mended. Calls must not overlap.
 */
export async function openSummariesFile(path: string, hasAgent: boolean): Promise<NoteStore> {
  if (path === "" || path === "-") throw new ReviewError("--summaries takes the name of a file");
  let good = noSummaries;
  let goodText: string | undefined;
  let trouble: string | undefined;
  const unsaved = new Map<string | undefined, readonly [EntryKey, Entry]>();

  const take = (text: string | undefined): void => {
    if (text === undefined || text === goodText) return;
    // An editor empties a file before it writes it.
    if (text.trim() === "" && good.entries.size > 0) throw new Error("it is empty");
    const parsed = text.trim() === "" ? noSummaries : parseSummaries(text);
    if ("problem" in parsed) throw new Error(parsed.problem);
    good = parsed;
    goodText = text;
  };

  /** Reads the file and adds what is unsaved. Gives false for a file that is there but of no use. */
  const sync = async (): Promise<boolean> => {
    let verb = "read";
    try {
      const saved = await readText(path);
      const text = saved?.text;
      take(text);
      if (unsaved.size > 0) {
        verb = "write";
        const next = addEntries(good, unsaved.values());
        const beforeRename = async (): Promise<void> => {
          if ((await readText(path))?.text !== text) throw new Error("it was edited meanwhile");
        };
        await writeAtomically(path, saved ? encodeLike(saved, next) : next, { beforeRename });
        unsaved.clear();
        take(next);
      } else if (text === undefined && (!hasAgent || goodText !== undefined)) {
        trouble = `cannot read the notes in ${path}: there is no such file`;
        return true;
      }
      trouble = undefined;
      return true;
    } catch (error) {
      trouble = `cannot ${verb} the notes in ${path}: ${errorReason(error)}`;
      return false;
    }
  };

  if (!(await sync())) throw new ReviewError(trouble);
  return {
    load: async () => void (await sync()),
    find: (key) => findEntry(good, key),
    async save(entries) {
      for (const entry of entries) unsaved.set(entry[0].path, entry);
      await sync();
    },
    trouble: () => trouble,
  };
}

/** Gives nothing where there is no file. */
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
