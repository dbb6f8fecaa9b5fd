/** @jsxImportSource preact */
import { Icon, oneLine } from "@plandiff/html/viewer";
import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { LocatedThread } from "../../../comments/protocol.ts";
import type { Entry } from "../places/entries.ts";
import { openDraft, sendToThread } from "../state/drafts.ts";
import { send } from "../state/outbox.ts";
import { type Draft, store } from "../state/store.ts";
import { belongsTo, isUnsaved } from "../state/threads.ts";
import { Comment } from "./comment.tsx";
import { Editor } from "./editor.tsx";
import { describeEntry, pathOf, Quote } from "./parts.tsx";

/** The start of a thread or a draft, on one line. */
export function gistOf(written: LocatedThread | Draft): string {
  const { text, suggestion } = written;
  const reply = "replies" in written ? written.replies[0]?.text : undefined;
  const gist = text || (suggestion === undefined ? (reply ?? "") : "Suggested change");
  return oneLine(
    gist
      .slice(0, 200)
      .replace(/\s+/g, " ")
      .replace(/`|\*\*/g, ""),
  );
}

/** Says that a thread is settled, or that its text is gone. An accepted suggestion's always is. */
export function StateTags({ entry: { thread, place } }: { entry: Entry }): JSX.Element {
  return (
    <>
      {place.isOutdated && !thread?.accepted && (
        <span class="comment-tag" data-tone="warning" title="The text that it quotes is gone">
          Outdated
        </span>
      )}
      {thread?.resolved && (
        <span class="comment-tag" data-tone="done">
          {thread.accepted ? "Accepted" : "Resolved"}
        </span>
      )}
    </>
  );
}

/** A thread. Once it is resolved, it shrinks to one line until the reader opens it. */
export function Thread({ entry, thread }: { entry: Entry; thread: LocatedThread }): JSX.Element {
  const { id, anchor, resolved, replies } = thread;
  const card = useRef<HTMLDivElement>(null);
  const [isOpened, setOpened] = useState(false);
  const drafts = store.drafts.all.filter((draft) => belongsTo(draft, thread));
  const replyDrafts = drafts.filter(({ replyTo }) => replyTo);
  const comments = [thread, ...replies];
  const isStuck = store.sendError !== undefined && comments.some((each) => isUnsaved(each.id));
  const isOpen = !resolved || isOpened || drafts.length > 0 || isStuck;
  const focusThread = (): void => card.current?.focus({ preventScroll: true });
  useLayoutEffect(() => {
    if (store.focusOn !== id) return;
    store.focusOn = undefined;
    focusThread();
  });
  const toggleResolved = (): void => {
    focusThread();
    setOpened(false);
    send({ type: "resolve", id, resolved: !resolved });
  };

  return (
    <article
      ref={card}
      class="comment-card"
      aria-label={`Thread on ${describeEntry(entry)}`}
      tabIndex={-1}
      data-resolved={resolved || undefined}
    >
      <div class="comment-head">
        <Icon name={resolved ? "check" : "comment"} />
        {!entry.place.diff && pathOf(entry) && <bdi class="comment-path">{pathOf(entry)}</bdi>}
        <b>{entry.place.label}</b>
        <StateTags entry={entry} />
        <bdi class="comment-gist">{!isOpen && gistOf(thread)}</bdi>
        {resolved && (
          <button
            type="button"
            class="button quiet"
            aria-expanded={isOpen}
            onClick={() => setOpened(!isOpened)}
          >
            {isOpen ? "Hide" : "Show"}
          </button>
        )}
      </div>
      {isOpen && (
        <>
          {!thread.suggestion && <Quote entry={entry} />}
          {comments.map((comment) => (
            <Comment key={comment.id} comment={comment} thread={thread} focusThread={focusThread} />
          ))}
          {replyDrafts.map((draft) => (
            <Editor
              key={draft.id}
              draft={draft}
              name="Reply"
              action="Add reply"
              onSend={() => {
                focusThread();
                sendToThread(draft);
              }}
              onDiscard={focusThread}
            />
          ))}
          {replyDrafts.length === 0 && (
            <div class="comment-foot">
              <button
                type="button"
                class="comment-reply"
                onClick={() => openDraft({ anchor, replyTo: id })}
              >
                Reply
              </button>
              <button type="button" class="button" onClick={toggleResolved}>
                {resolved ? "Reopen" : "Resolve"}
              </button>
            </div>
          )}
        </>
      )}
    </article>
  );
}
