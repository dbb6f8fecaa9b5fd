import type { LocatedThread } from "../../../comments/protocol.ts";
import { type Draft, store, type Unsent } from "./store.ts";

/** A thread's first comment, or a reply. */
export type ShownComment = LocatedThread["replies"][number];

/** The server's threads, as they will be once the outbox is empty. A new one has no location yet. */
export function shownThreads(): LocatedThread[] {
  return store.outbox.all.reduce(withRequest, store.state?.threads ?? []);
}

function withRequest(threads: LocatedThread[], { request, order }: Unsent): LocatedThread[] {
  const { id } = request;
  const written = { id, author: store.state?.author ?? "", time: new Date(order).toISOString() };
  const isKnown = threads.some((thread) => hasComment(thread, id));
  const change = (which: string, to: (thread: LocatedThread) => object): LocatedThread[] =>
    threads.map((thread) => (hasComment(thread, which) ? { ...thread, ...to(thread) } : thread));

  switch (request.type) {
    case "add": {
      const { anchor, text, suggestion } = request;
      const thread = { ...written, anchor, text, suggestion, resolved: false, replies: [] };
      return isKnown ? threads : [...threads, thread];
    }
    case "reply": {
      const reply = { ...written, text: request.text };
      return isKnown
        ? threads
        : change(request.thread, ({ replies }) => ({ replies: [...replies, reply] }));
    }
    case "edit": {
      const { text, suggestion } = request;
      return change(id, (thread) =>
        thread.id === id
          ? { text, suggestion: suggestion ?? thread.suggestion }
          : { replies: thread.replies.map((each) => (each.id === id ? { ...each, text } : each)) },
      );
    }
    case "resolve":
      return change(id, () => ({ resolved: request.resolved }));
    case "delete":
      return change(id, (thread) =>
        thread.id === id
          ? { text: "", suggestion: undefined }
          : { replies: thread.replies.filter((each) => each.id !== id) },
      ).filter(({ text, suggestion, replies }) => text || suggestion || replies.length > 0);
  }
}

function hasComment(thread: LocatedThread, id: string | undefined): boolean {
  return thread.id === id || thread.replies.some((reply) => reply.id === id);
}

/** Whether a draft answers a thread, or edits one of its comments. */
export function belongsTo({ replyTo, editOf }: Draft, thread: LocatedThread): boolean {
  return hasComment(thread, replyTo ?? editOf);
}

/** Whether the outbox still holds something about a comment. */
export function isUnsaved(id: string): boolean {
  return store.outbox.all.some(({ request }) => request.id === id);
}
