/** @jsxImportSource preact */
import { formatCount, Icon, nameOf } from "@plandiff/html/viewer";
import type { JSX } from "preact";
import { startPicking } from "../picking/keyboard.ts";
import { type Entry, entries } from "../places/entries.ts";
import { goToEntry } from "../places/go-to.ts";
import { isBlank, openDraft } from "../state/drafts.ts";
import { store, useStore } from "../state/store.ts";
import { belongsTo } from "../state/threads.ts";
import { pathOf } from "./parts.tsx";
import { gistOf, StateTags } from "./thread.tsx";

/** In a narrow window the sidebar is a drawer, which has to make way first. */
function leavingSidebar(action: () => unknown): (event: Event) => void {
  return (event) => {
    event.preventDefault();
    (event.target as Element).closest<HTMLElement>(":popover-open")?.hidePopover();
    action();
  };
}

/** The sidebar's list of threads and drafts: the open ones in the page's order, then the resolved. */
export function ThreadList(): JSX.Element | null {
  if (!useStore().state) return null;
  const listed = entries().filter(({ draft }) => !draft || !isBlank(draft));
  const resolved = listed.filter(({ thread }) => thread?.resolved);
  const open = listed.filter(({ thread }) => !thread?.resolved);
  const openThreads = open.filter(({ thread }) => thread).length;
  return (
    <div class="comment-list">
      <p class="frame-heading">
        <b>Comments</b>
        {listed.length > 0 && <span>{formatCount(openThreads)} open</span>}
        <button
          type="button"
          class="button quiet square comment-add"
          aria-label="Comment on the whole review"
          title="Comment on the whole review"
          onClick={leavingSidebar(() => openDraft({ anchor: { type: "review" } }))}
        >
          <Icon name="plus" />
        </button>
      </p>
      {listed.length > 0 && (
        <ul aria-label="Threads">
          {[...open, ...resolved].map((entry) => (
            <Row key={entry.id} entry={entry} />
          ))}
        </ul>
      )}
      <p class="comment-keys">
        <button
          type="button"
          aria-keyshortcuts="m"
          aria-label="m comment: pick a line or a passage"
          onClick={leavingSidebar(startPicking)}
        >
          <kbd>m</kbd> comment
        </button>
        {open.length > 0 && (
          <span>
            <kbd>n</kbd> <kbd>p</kbd> threads
          </span>
        )}
      </p>
    </div>
  );
}

function Row({ entry }: { entry: Entry }): JSX.Element {
  const { id, thread, draft, place } = entry;
  const path = pathOf(entry);
  const hasDraft =
    !thread || store.drafts.all.some((each) => belongsTo(each, thread) && !isBlank(each));
  const replies = thread?.replies.length ?? 0;
  return (
    <li>
      <button
        type="button"
        data-resolved={thread?.resolved || undefined}
        onClick={leavingSidebar(() => goToEntry(id))}
      >
        <span class="comment-where">
          {path && <bdi title={path}>{nameOf(path)}</bdi>} <span>{place.label}</span>{" "}
          <StateTags entry={entry} /> {hasDraft && <span class="comment-tag">Draft</span>}{" "}
          {replies > 0 && !thread?.resolved && (
            <span class="comment-replies">{`${replies} ${replies === 1 ? "reply" : "replies"}`}</span>
          )}
        </span>{" "}
        <bdi class="comment-gist">{gistOf(thread ?? draft)}</bdi>
      </button>
    </li>
  );
}
