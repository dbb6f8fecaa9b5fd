import type { CommentRequest, CommentsState } from "../../../comments/protocol.ts";
import { NoAccess, Refusal } from "../../connection.ts";
import { type Draft, store, type Unsent } from "./store.ts";
import { newId } from "./stored-items.ts";

const retryMs = 1500;

/** Stores a request, shows it as if it had been made, and sends it. */
export function send(operation: CommentRequest, draft?: Draft): void {
  store.outbox.put({ id: newId(), request: operation, revision: store.revision, draft });
  void flush();
}

/** Sends what any tab has stored, in order, until all is sent or a request fails. */
export async function flush(): Promise<void> {
  // Over plain HTTP there are no locks. A request that is sent twice counts once.
  if (!navigator.locks) return sendAll();
  await navigator.locks.request(`plandiff:outbox:${store.state?.fileKey}`, sendAll);
}

async function sendAll(): Promise<void> {
  store.outbox.reload();
  for (let next = store.outbox.all[0]; next; next = store.outbox.all[0]) {
    try {
      store.receive(await post(next));
    } catch (error) {
      if (!(error instanceof Refusal)) {
        const isStale = error instanceof NoAccess;
        store.sendError = `${isStale ? "This page is from an earlier run. " : ""}${(error as Error).message}`;
        store.notify();
        return;
      }
      if (next.draft) store.drafts.put({ ...next.draft, refusal: error.message });
      else store.refusal = error.message;
    }
    store.sendError = undefined;
    store.outbox.remove(next.id);
  }
}

function post({ request: body, revision }: Unsent): Promise<CommentsState | undefined> {
  // In another revision, a twin of the quoted lines may stand where they were seen.
  const seen = revision === store.state?.revision ? body.seen : undefined;
  return store.backend.apply({ ...body, seen });
}

/** Keeps trying for as long as the page is open. */
export async function keepSending(): Promise<never> {
  for (;;) {
    if (store.outbox.all.length > 0) await flush();
    else store.sendError = undefined;
    await new Promise((resolve) => setTimeout(resolve, retryMs));
  }
}
