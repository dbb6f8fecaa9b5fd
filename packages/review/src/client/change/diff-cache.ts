import type { FileEntry, FileMarkup } from "../../protocol.ts";
import { request } from "../connection.ts";

const maxFiles = 30;
const maxCharacters = 20_000_000;

/** Cached markup, with the least recently used first. */
const loaded = new Map<string, string>();
const loading = new Map<string, Promise<void>>();

const nameOf = ({ id, key }: FileEntry): string => `${id}:${key}`;

function keep(name: string, html: string): void {
  loaded.delete(name);
  loaded.set(name, html);
  let characters = [...loaded.values()].reduce((sum, { length }) => sum + length, 0);
  for (const [oldest, { length }] of loaded) {
    if (oldest === name || (loaded.size <= maxFiles && characters <= maxCharacters)) break;
    loaded.delete(oldest);
    characters -= length;
  }
}

/** The cached markup for a file's current key, if there is any. */
export function cachedDiff(file: FileEntry): string | undefined {
  const html = loaded.get(nameOf(file));
  if (html !== undefined) keep(nameOf(file), html);
  return html;
}

/**
 * Fetches a file's markup. It is cached under the reply's key, which may be newer than the file's.
 */
export async function loadDiff(file: FileEntry): Promise<void> {
  const name = nameOf(file);
  if (loaded.has(name)) return;
  const pending =
    loading.get(name) ??
    request<FileMarkup>(`files/${file.id}`)
      .then((reply) => reply && keep(nameOf({ ...file, key: reply.key }), reply.html))
      .finally(() => loading.delete(name));
  loading.set(name, pending);
  await pending;
}
