/** @jsxImportSource preact */
import { plural } from "@plandiff/core";
import type { JSX } from "preact";
import { useStore } from "../state/store.ts";
import { Notice } from "./parts.tsx";

/** Says below the bar what is not saved, and why. */
export function SaveWarnings(): JSX.Element {
  const store = useStore();
  const { state, outbox, sendError, refusal, isAtRisk, hasEnded } = store;
  const count = outbox.all.length;
  const isStuck = sendError !== undefined && count > 0;
  const noun = outbox.all.every(({ draft }) => draft) ? "comment" : "change";
  const unsaved = `${plural(count, noun)} ${count === 1 ? "is" : "are"} not saved yet.`;
  const reason = hasEnded ? "This review has ended." : sendError;
  const outlook = isAtRisk ? "" : "Your browser keeps what you wrote until it can be sent.";
  const dismiss = (): void => {
    store.refusal = undefined;
    store.notify();
  };
  return (
    <section class="comment-warnings" aria-label="Unsaved comments">
      {isStuck && <Notice text={`${unsaved} ${outlook} ${reason}`} />}
      {!isStuck && state?.error && <Notice text={`Comments cannot be saved now: ${state.error}`} />}
      {isAtRisk && (
        <Notice text="Your browser's storage is full or blocked. Keep this tab open until what you wrote is saved." />
      )}
      {refusal && (
        <Notice text={`Not saved. ${refusal}`}>
          <button type="button" class="button" onClick={dismiss}>
            Dismiss
          </button>
        </Notice>
      )}
    </section>
  );
}
