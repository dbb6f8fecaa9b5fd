import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { FileEntry } from "../../protocol.ts";

/** The listed files, and the one that is open. */
export interface Selection {
  filter: string;
  setFilter(filter: string): void;
  /** The files that match the filter, grouped by folder. */
  listed: FileEntry[];
  /** The open file, which stays open even if the filter hides it. */
  file?: FileEntry;
  previous?: FileEntry;
  next?: FileEntry;
  select(id: string): void;
}

/** Files by tnearest folder, with the top level first. */
export function byFolder(files: FileEntry[]): [string, FileEntry[]][] {
  const folders = new Map<string, FileEntry[]>([["", []]]);
  for (const file of files) {
    const folder = file.path.slice(0, file.path.lastIndexOf("/") + 1);
    if (!folders.has(folder)) folders.set(folder, []);
    folders.get(folder)?.push(file);
  }
  return [...folders].filter(([, members]) => members.length > 0);
}

/** The URL of the page with a file open. */
export function urlOf(id: string): string {
  const query = new URLSearchParams(location.search);
  query.set("file", id);
  return `?${query}`;
}

const idInUrl = (): string | null => new URLSearchParams(location.search).get("file");

function matching(files: FileEntry[], filter: string): FileEntry[] {
  const words = filter.toLowerCase().split(/\s+/);
  return files.filter(({ path, oldPath = "" }) => {
    const names = `${path} ${oldPath}`.toLowerCase();
    return words.every((word) => names.includes(word));
  });
}

/** When the open file leaves the change, picks the next remaining file, or else the previous one. */
function successor(
  id: string | null,
  before: FileEntry[],
  now: FileEntry[],
): FileEntry | undefined {
  const present = new Map(now.map((file) => [file.id, file]));
  const at = before.findIndex((file) => file.id === id);
  if (at === -1) return now[0];
  const nearest = [...before.slice(at), ...before.slice(0, at).reverse()].find(({ id }) =>
    present.has(id),
  );
  return nearest ? present.get(nearest.id) : now[0];
}

/** Keeps the open file in the URL, and keeps it open when the change is updated. */
export function useSelection(files: FileEntry[]): Selection {
  const [id, select] = useState(idInUrl);
  const [filter, setFilter] = useState("");
  const ordered = useMemo(() => byFolder(files).flatMap(([, members]) => members), [files]);
  const listed = useMemo(() => matching(ordered, filter), [ordered, filter]);
  const before = useRef(ordered);
  const file =
    ordered.find((each) => each.id === id) ??
    successor(id, before.current, listed.length > 0 ? listed : ordered);

  useLayoutEffect(() => {
    before.current = ordered;
    if (!file) return;
    if (file.id !== id) select(file.id);
    try {
      if (file.id !== idInUrl()) history.replaceState(null, "", urlOf(file.id));
    } catch {
      // Safari throws if a held key changes the URL too often.
    }
  }, [ordered, file, id]);

  const at = file ? listed.indexOf(file) : -1;
  return {
    filter,
    setFilter,
    listed,
    file,
    previous: listed[at - 1],
    next: listed[at + 1],
    select,
  };
}
