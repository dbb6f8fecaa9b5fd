/** @jsxImportSource preact */
import { codeText, FigureLine, Icon } from "@plandiff/html/viewer";
import type { JSX } from "preact";
import { resumePicking } from "../picking/keyboard.ts";
import type { Entry } from "../places/entries.ts";
import { anchorOfLines, cellsOf, type Lines } from "../places/lines.ts";
import { sendAsThread } from "../state/drafts.ts";
import { type Draft, store } from "../state/store.ts";
import { Editor } from "./editor.tsx";
import { describeEntry, Notice, pathOf, Quote } from "./parts.tsx";

/** How many lines beyond each end of a range its lists offer. */
const reach = 40;

/** The draft of a thread, at the place that the thread will have. */
export function NewThread({ entry, draft }: { entry: Entry; draft: Draft }): JSX.Element {
  const { lines, range, diff, label, isOutdated } = entry.place;
  const canAdjust = lines && draft.suggestion === undefined;
  const send = (): void => {
    store.focusOn = draft.id;
    sendAsThread(draft, lines && { diff: lines.diff.id, first: lines.first });
  };
  const returnFocus = (): void => {
    if (lines || range) resumePicking(lines?.cells.at(-1) ?? range?.endContainer);
    else (diff?.element ?? document).querySelector<HTMLElement>(".comment-add")?.focus();
  };
  return (
    // biome-ignore lint/a11y/useSemanticElements: a fieldset is for the controls of one form
    <div
      class="comment-card"
      role="group"
      aria-label={`New thread on ${describeEntry(entry)}`}
      tabIndex={-1}
      data-draft
    >
      <div class="comment-head">
        <Icon name="comment" />
        {!diff && pathOf(entry) && <bdi class="comment-path">{pathOf(entry)}</bdi>}
        {canAdjust ? <RangeLists lines={lines} draft={draft} /> : <b>{label}</b>}
        {isOutdated && (
          <span class="comment-tag" data-tone="warning">
            Outdated
          </span>
        )}
      </div>
      <Quote entry={entry} />
      {(draft.replyTo ?? draft.editOf) && (
        <Notice text="The comment that this belongs to has been deleted. You can send it as a new thread." />
      )}
      <Editor
        draft={draft}
        name="Comment"
        action="Add comment"
        canSuggest={lines?.areAdded || draft.suggestion !== undefined}
        onSend={send}
        onDiscard={returnFocus}
      />
    </div>
  );
}

/** Moves either end of a draft's lines, which needs no dragging and so suits a finger too. */
function RangeLists({ lines, draft }: { lines: Lines; draft: Draft }): JSX.Element {
  const { diff, side, first, last } = lines;
  const cells = cellsOf(diff, side);
  const list = (end: "first" | "last", from: number, to: number): JSX.Element => (
    <select
      aria-label={end === "first" ? "First line" : "Last line"}
      value={lines[end]}
      onChange={({ currentTarget }) =>
        store.drafts.put({
          ...draft,
          anchor: anchorOfLines({ ...lines, [end]: Number(currentTarget.value) }),
        })
      }
    >
      {cells.slice(from, to + 1).map((cell, at) => (
        <option key={String(from + at)} value={from + at}>
          {new FigureLine(cell).number(side) ?? (codeText(cell).trim().slice(0, 40) || "(blank)")}
        </option>
      ))}
    </select>
  );
  return (
    <>
      <b>{side === "old" ? "Old lines" : "Lines"}</b>
      {list("first", Math.max(0, first - reach), last)}
      to
      {list("last", first, last + reach)}
    </>
  );
}
