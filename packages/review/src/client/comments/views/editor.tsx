/** @jsxImportSource preact */
import { maxCommentLength } from "@plandiff/comments/viewer";
import { formatCount, isComposing } from "@plandiff/html/viewer";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { isBlank, suggestedLines } from "../state/drafts.ts";
import { type Draft, store } from "../state/store.ts";
import { ConfirmButton, Notice, Suggestion } from "./parts.tsx";

interface Props {
  draft: Draft;
  /** The name of its box, and of the button that sends it. */
  name: string;
  action: string;
  /** Whether a suggestion can be added or taken away. */
  canSuggest?: boolean;
  /** What an edit started from, which can be given up without a question. */
  original?: string;
  onSend(): void;
  /** Called once it is gone, to put the focus somewhere. */
  onDiscard(): void;
}

/** The box in which a comment is written. Every keystroke is stored. */
export function Editor(props: Props): JSX.Element {
  const { draft, name, action, canSuggest, original = "" } = props;
  const { id, anchor, text, suggestion, refusal } = draft;
  const quote = anchor.type === "lines" ? anchor.quote : [];
  const box = useRef<HTMLTextAreaElement>(null);
  const code = useRef<HTMLTextAreaElement>(null);
  useLayoutEffect(() => {
    if (store.focusOn !== id) return;
    store.focusOn = undefined;
    box.current?.focus({ preventScroll: true });
    box.current?.form?.scrollIntoView({ block: "nearest" });
  });

  const change = (to: Partial<Draft>): void => store.drafts.put({ ...draft, ...to });
  const excess = text.length - maxCommentLength;
  const changesNothing = text.trim() === "" && suggestion === quote.join("\n");
  const isReady = !isBlank(draft) && !changesNothing && excess <= 0;
  const hasWork = suggestion !== undefined || text.trim() !== original.trim();
  const submit = (event: Event): void => {
    event.preventDefault();
    if (isReady) props.onSend();
  };
  const discard = (): void => {
    store.drafts.remove(id);
    props.onDiscard();
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    if (isComposing(event)) return;
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) submit(event);
    if (event.key !== "Escape") return;
    event.preventDefault();
    if (hasWork) box.current?.closest<HTMLElement>(".comment-card")?.focus();
    else discard();
  };
  const toggleSuggestion = (): void => {
    change({ suggestion: suggestion === undefined ? quote.join("\n") : undefined });
    requestAnimationFrame(() => code.current?.focus());
  };

  return (
    <form class="comment-editor" onSubmit={submit} onKeyDown={onKeyDown}>
      {refusal && <Notice text={`Not saved. ${refusal}`} />}
      <textarea
        ref={box}
        aria-label={name}
        aria-keyshortcuts="Control+Enter Meta+Enter"
        placeholder={`${name}…`}
        dir="auto"
        rows={3}
        value={text}
        onInput={({ currentTarget }) => change({ text: currentTarget.value })}
      />
      {suggestion !== undefined && (
        <>
          <textarea
            ref={code}
            class="comment-code"
            aria-label="Suggested lines"
            placeholder="With nothing here, the lines are removed."
            autocapitalize="off"
            spellcheck={false}
            rows={suggestion.split("\n").length}
            value={suggestion}
            onInput={({ currentTarget }) => change({ suggestion: currentTarget.value })}
          />
          <Suggestion from={quote} to={suggestedLines(draft) ?? []} />
        </>
      )}
      {excess > 0 && (
        <Notice
          text={`A comment can have ${formatCount(maxCommentLength)} characters. This one has ${formatCount(excess)} more.`}
        />
      )}
      <div class="comment-actions">
        {canSuggest && (
          <ConfirmButton
            class="button quiet"
            label={suggestion === undefined ? "Suggest a change" : "Remove the suggestion"}
            question={
              suggestion && suggestion !== quote.join("\n") ? "Discard these lines?" : undefined
            }
            key={suggestion === undefined}
            onConfirm={toggleSuggestion}
          />
        )}
        <span class="comment-spacer" />
        <ConfirmButton
          class="button"
          label="Cancel"
          question={hasWork ? "Discard this text?" : undefined}
          onConfirm={discard}
        />
        <button
          type="submit"
          class="button primary"
          aria-disabled={!isReady}
          title="Ctrl+Enter or ⌘+Enter"
        >
          {action}
        </button>
      </div>
    </form>
  );
}
