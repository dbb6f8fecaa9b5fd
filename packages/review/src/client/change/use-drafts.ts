import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { FileEntry } from "../../protocol.ts";
import { successorOf } from "./renames.ts";

/** Half-typed questions by their file's path. The whole review's is under `undefined`. */
type Drafts = ReadonlyMap<string | undefined, string>;

type EditDraft = (path: string | undefined, edit: (draft: string) => string) => void;

/** Keeps each draft with its file through a rename. That of a file that leaves goes to the review. */
export function useDrafts(files: readonly FileEntry[]): [Drafts, EditDraft] {
  const [drafts, setDrafts] = useState<Drafts>(new Map());
  const shown = useRef(files);
  useLayoutEffect(() => {
    const before = shown.current;
    shown.current = files;
    setDrafts((old) => {
      const moved = new Map<string | undefined, string>();
      for (const [path, draft] of old) {
        const home = path && successorOf(path, before, files)?.path;
        moved.set(home, [moved.get(home), draft].filter(Boolean).join("\n\n"));
      }
      return moved;
    });
  }, [files]);
  const editDraft: EditDraft = (path, edit) =>
    setDrafts((old) => new Map(old).set(path, edit(old.get(path) ?? "")));
  return [drafts, editDraft];
}
