import { useLayoutEffect, useRef } from "preact/hooks";
import type { FileEntry } from "../../protocol.ts";
import { useStore } from "../comments/index.ts";
import { successorOf } from "./renames.ts";

/** Half-typed questions by their file's path. The whole review has none. */
interface Drafts {
  /** They are stored with the comments, and so wait for those. */
  isReady: boolean;
  get(path: string | undefined): string;
  edit(path: string | undefined, change: (draft: string) => string): void;
}

/** Keeps each draft with its file through a rename. That of a file that leaves goes to the review. */
export function useDrafts(files: readonly FileEntry[]): Drafts {
  const { questions, state } = useStore();
  const isReady = state !== undefined;
  const get: Drafts["get"] = (path = "") => questions.all.find(({ id }) => id === path)?.text ?? "";
  const edit: Drafts["edit"] = (path, change) => {
    const text = change(get(path));
    if (text === "") questions.remove(path ?? "");
    else questions.put({ id: path ?? "", text });
  };
  const shown = useRef(files);
  useLayoutEffect(() => {
    for (const { id, text } of questions.all) {
      const home = successorOf(id, shown.current, files)?.path ?? "";
      if (home === id) continue;
      edit(home, (draft) => [draft, text].filter(Boolean).join("\n\n"));
      questions.remove(id);
    }
    shown.current = files;
  }, [files, isReady]);
  return { isReady, get, edit };
}
