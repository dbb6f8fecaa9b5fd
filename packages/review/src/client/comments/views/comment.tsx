/** @jsxImportSource preact */
import { Icon, oneLine } from "@plandiff/html/viewer";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { LocatedThread } from "../../../comments/protocol.ts";
import { Markdown } from "../../markdown.tsx";
import { openDraft, sendToThread } from "../state/drafts.ts";
import { send } from "../state/outbox.ts";
import { store } from "../state/store.ts";
import { isUnsaved, type ShownComment } from "../state/threads.ts";
import { Editor } from "./editor.tsx";
import { Avatar, ConfirmButton, Notice, Suggestion, Time } from "./parts.tsx";

interface Props {
  comment: ShownComment;
  thread: LocatedThread;
  /** Gives the focus to the thread, before the control that has it goes away. */
  focusThread(): void;
}

/** A thread's first comment or a reply, or the editor in which it is being changed. */
export function Comment({ comment, thread, focusThread }: Props): JSX.Element {
  const { id, author, role, time, edited, text } = comment;
  const { anchor } = thread;
  const suggestion = id === thread.id ? thread.suggestion : undefined;
  const drafts = store.drafts.all.filter(({ editOf }) => editOf === id);
  const isDeleted = text === "" && !suggestion;
  const isOwn = !role && author === store.state?.author;
  const edit = (): void => {
    const typed = thread.accepted ? undefined : suggestion?.join("\n");
    openDraft({ anchor, editOf: id, text, suggestion: typed });
  };
  const remove = (): void => {
    focusThread();
    send({ type: "delete", id });
  };
  return (
    <div class="comment">
      <Avatar name={author} isAuthor={role === "author"} />
      <div class="comment-byline">
        <bdi>{oneLine(author)}</bdi>
        {role && <span class="comment-tag">Author</span>}
        <Time time={time} />
        {edited && <span>edited</span>}
        {isUnsaved(id) && (
          <span class="comment-tag" data-tone={store.sendError && "warning"}>
            {store.sendError ? "Not saved yet" : "Saving…"}
          </span>
        )}
        {isOwn && !isDeleted && drafts.length === 0 && (
          <span class="comment-tools">
            <button type="button" class="button quiet" onClick={edit}>
              Edit
            </button>
            <ConfirmButton
              class="button quiet"
              label="Delete"
              question="Delete for good?"
              onConfirm={remove}
            />
          </span>
        )}
      </div>
      <div class="comment-body">
        {drafts.map((draft) => (
          <Editor
            key={draft.id}
            draft={draft}
            name="Edit the comment"
            action="Save"
            original={text}
            onSend={() => {
              focusThread();
              sendToThread(draft);
            }}
            onDiscard={focusThread}
          />
        ))}
        {isDeleted && <i>This comment was deleted.</i>}
        {drafts.length === 0 && text && <Markdown text={text} />}
        {drafts.length === 0 && suggestion && anchor.type === "lines" && (
          <ThreadSuggestion
            thread={thread}
            from={anchor.quote}
            to={suggestion}
            focusThread={focusThread}
          />
        )}
      </div>
    </div>
  );
}

/** Accepting edits the plan, so it is done now or not at all, and never waits in the outbox. */
function ThreadSuggestion(
  props: Omit<Props, "comment"> & { from: string[]; to: string[] },
): JSX.Element {
  const { id, accepted, location } = props.thread;
  const [isBusy, setBusy] = useState(false);
  const [error, setError] = useState<string>();
  const fits = location?.type === "lines" && location.areAdded;
  const accept = async (): Promise<void> => {
    if (isBusy) return;
    setBusy(true);
    setError(undefined);
    props.focusThread();
    await store.backend.accept(id).then(
      (state) => store.receive(state),
      ({ message }: Error) => setError(`Not accepted. ${message}`),
    );
    setBusy(false);
  };
  return (
    <>
      <Suggestion from={props.from} to={props.to}>
        {store.state?.canAccept && fits && !accepted && !isUnsaved(id) && (
          <button type="button" class="button" aria-disabled={isBusy} onClick={accept}>
            <Icon name="check" />
            Accept suggestion
          </button>
        )}
      </Suggestion>
      {error && <Notice text={error} />}
    </>
  );
}
