/** @jsxImportSource preact */
import { enhance, Icon, useWatched } from "@plandiff/html/viewer";
import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { SinceReview } from "../../../comments/protocol.ts";
import { request } from "../../connection.ts";
import { seen } from "../state/seen.ts";
import { useStore } from "../state/store.ts";
import { Notice } from "./parts.tsx";
import { Compared } from "./since-review.tsx";

const title = "Changed since you looked";

/** While the page has changes that the reviewer has not read, a button that shows them. */
export function UnreadChanges(): JSX.Element | null {
  const { hasUnread, read, reading } = useWatched(seen);
  if (useStore().hasEnded) return null;
  return (
    <>
      {hasUnread && (
        <button
          type="button"
          class="button comment-unread"
          aria-haspopup="dialog"
          onClick={() => seen.startReading()}
        >
          New changes
        </button>
      )}
      {read && reading && <Changes from={read.revision} to={reading.revision} />}
    </>
  );
}

function Changes({ from, to }: { from: string; to: string }): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  const [changes, setChanges] = useState<SinceReview | Error>();
  useLayoutEffect(() => dialog.current?.showModal(), []);
  useEffect(() => {
    const path = `comments/changes?${new URLSearchParams({ from, to })}`;
    void request<SinceReview>(path).then(setChanges, setChanges);
  }, []);
  useLayoutEffect(enhance, [changes]);
  const close = (hasRead: boolean): void => {
    dialog.current?.close();
    seen.stopReading(hasRead);
    if (hasRead) document.querySelector<HTMLElement>(".comment-finish")?.focus();
  };
  return (
    <dialog ref={dialog} class="comment-since" aria-label={title} onCancel={() => close(false)}>
      <div class="comment-since-head">
        <h2>{title}</h2>
        <button type="button" class="button square" aria-label="Close" onClick={() => close(false)}>
          <Icon name="close" />
        </button>
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, and may hold nothing else to focus */}
      <section class="comment-since-body" aria-label="Changes" tabIndex={0} aria-busy={!changes}>
        {!changes && <span class="spinner" role="img" aria-label="Comparing" />}
        {changes instanceof Error && (
          <Notice text={`Cannot show them. ${changes.message} Close this and try again.`} />
        )}
        {changes && !(changes instanceof Error) && (
          <>
            <Compared {...changes} />
            <div class="comment-actions comment-read">
              <span>Read these before you approve.</span>
              <button type="button" class="button primary" onClick={() => close(true)}>
                <Icon name="check" />
                Mark as read
              </button>
            </div>
          </>
        )}
      </section>
    </dialog>
  );
}
