import type { VerdictRequest } from "../../../comments/protocol.ts";
import { flush } from "./outbox.ts";
import { store } from "./store.ts";
import { newId } from "./stored-items.ts";

/** The id under which the overall comment is stored. */
export const overallId = "comment";

/** A verdict that may have been recorded, and whose id makes it count once if it is given again. */
let unconfirmed: { id: string; content: string } | undefined;

/**
 * Gives a verdict on the revision that is on the screen, once every comment is saved. It is never
 * kept for later, since the reviewer may not stand by it then. Rejects with the reason.
 */
export async function giveVerdict(
  choice: Pick<VerdictRequest, "verdict" | "updatesPlan" | "dismisses">,
): Promise<void> {
  const body = {
    ...choice,
    comment: store.overall.all[0]?.text ?? "",
    revision: store.revision,
  };
  const waiting = new Set(store.outbox.all.map(({ draft }) => draft?.id));
  await flush();
  if (store.outbox.all.length > 0) {
    throw new Error(`Your comments have to be saved first. ${store.sendError ?? ""}`);
  }
  if (store.drafts.all.some(({ id, refusal }) => refusal && waiting.has(id))) {
    throw new Error("One of your comments was refused, and is a draft again.");
  }
  const content = JSON.stringify(body);
  if (unconfirmed?.content !== content) unconfirmed = { id: newId(), content };
  const { id } = unconfirmed;
  store.receive(await store.backend.decide({ id, ...body }));
  unconfirmed = undefined;
  // The author may get only the last of several downloads, so each has the comment.
  if (store.backend.signature) return;
  if (store.overall.all[0]?.text === body.comment) store.overall.remove(overallId);
}
