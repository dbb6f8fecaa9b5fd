import type { CommentRequest } from "../../../comments/protocol.ts";
import { send } from "./outbox.ts";
import { type Draft, store } from "./store.ts";
import { newId } from "./stored-items.ts";

/** Opens an editor and gives it the focus. Editors with nothing in them are closed. */
export function openDraft(draft: Pick<Draft, "anchor"> & Partial<Draft>): void {
  for (const { id } of store.drafts.all.filter(isBlank)) store.drafts.remove(id);
  const id = newId();
  store.focusOn = id;
  store.drafts.put({ id, text: "", ...draft });
}

export function isBlank({ text, suggestion }: Draft): boolean {
  return text.trim() === "" && suggestion === undefined;
}

/** The lines of a suggestion as it was typed. An empty one removes the quoted lines. */
export function suggestedLines({ suggestion }: Draft): string[] | undefined {
  return suggestion === "" ? [] : suggestion?.split("\n");
}

/** Sends a draft as the reply or the edit that it is. */
export function sendToThread(draft: Draft): void {
  const { id, text, replyTo = "", editOf } = draft;
  sendDraft(
    draft,
    editOf
      ? { type: "edit", id: editOf, text, suggestion: suggestedLines(draft) }
      : { type: "reply", id, thread: replyTo, text },
  );
}

/** Sends a draft as a new thread, which takes over its id. */
export function sendAsThread(draft: Draft, seen: CommentRequest["seen"]): void {
  const { id, anchor, text } = draft;
  sendDraft(draft, { type: "add", id, anchor, text, suggestion: suggestedLines(draft), seen });
}

function sendDraft(draft: Draft, request: CommentRequest): void {
  // In this order, the text is in storage at every moment.
  send(request, draft);
  store.drafts.remove(draft.id);
}

/** Moves each draft to the path that its file has now, if `successorOf` knows one. */
export function followRenames(successorOf: (path: string) => string | undefined): void {
  for (const draft of store.drafts.all) {
    const { anchor } = draft;
    if (anchor.type !== "lines" && anchor.type !== "file") continue;
    const path = successorOf(anchor.path) ?? anchor.path;
    if (path !== anchor.path) store.drafts.put({ ...draft, anchor: { ...anchor, path } });
  }
}
