/** @jsxImportSource preact */
import { isComposing } from "@plandiff/html/viewer";
import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";

interface Props {
  placeholder: string;
  canType: boolean;
  canAsk: boolean;
  draft: string;
  setDraft(edit: (draft: string) => string): void;
  /** Resolves to whether the server accepted the question. */
  onAsk(question: string): Promise<boolean>;
  children: ComponentChildren;
}

/** The input for a question. It keeps its text and focus while questions are blocked. */
export function Composer(props: Props): JSX.Element {
  const { placeholder, canAsk, draft, setDraft, onAsk, children } = props;
  const [isSending, setSending] = useState(false);
  const isReady = canAsk && !isSending && draft.trim() !== "";

  const submit = async (event: Event): Promise<void> => {
    event.preventDefault();
    if (!isReady) return;
    setSending(true);
    if (await onAsk(draft.trim())) {
      setDraft((now) => (now.startsWith(draft) ? now.slice(draft.length) : now));
    }
    setSending(false);
  };
  return (
    <form class="composer" onSubmit={submit}>
      <textarea
        id="question"
        aria-label="Question"
        aria-describedby="chat-notice"
        placeholder={placeholder}
        rows={2}
        readOnly={!props.canType}
        value={draft}
        onInput={({ currentTarget: { value } }) => setDraft(() => value)}
        onKeyDown={(event) => {
          if (event.key === "Enter" && !event.shiftKey && !isComposing(event)) void submit(event);
        }}
      />
      <div>
        {children}
        <button type="submit" class="button primary" aria-disabled={!isReady}>
          Ask
        </button>
      </div>
    </form>
  );
}
