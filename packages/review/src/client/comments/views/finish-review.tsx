/** @jsxImportSource preact */

import { plural } from "@plandiff/core";
import { Icon } from "@plandiff/html/viewer";
import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import type { VerdictRequest } from "../../../comments/protocol.ts";
import { Prose } from "../../text.tsx";
import { isBlank } from "../state/drafts.ts";
import { seen } from "../state/seen.ts";
import { useStore } from "../state/store.ts";
import { shownThreads } from "../state/threads.ts";
import { giveVerdict, overallId } from "../state/verdict.ts";
import { Dismissals } from "./dismissals.tsx";
import { Notice } from "./parts.tsx";
import { othersRequests, VerdictTags } from "./verdict.tsx";

// No heading can have these ids, since a slug has no colon.
const [boxId, whyNotId] = ["review:finish", "review:why-not"];

/** The button that ends a review, and the box in which the verdict is given. */
export function FinishReview(): JSX.Element | null {
  const store = useStore();
  const box = useRef<HTMLDivElement>(null);
  /** The revision that was on the screen when the box was opened. Absent while it is closed. */
  const [openedAt, setOpenedAt] = useState<string>();
  const [isBusy, setBusy] = useState(false);
  const [error, setError] = useState<string>();
  const [ticked, setTicked] = useState<string[]>([]);
  if (!store.state) return null;
  if (store.hasEnded) return <VerdictTags />;

  const { cannotApprove, isAwaited, planUpdate } = store.state;
  const open = shownThreads().filter(({ resolved }) => !resolved).length;
  const drafts = store.drafts.all.filter((draft) => !isBlank(draft)).length;
  const hasChanged = openedAt !== undefined && openedAt !== store.revision;
  const { signature } = store.backend;
  const requests = othersRequests();
  const dismissed = requests.map(({ id }) => id).filter((id) => ticked.includes(id));
  const decide = async (
    verdict: VerdictRequest["verdict"],
    updatesPlan?: boolean,
  ): Promise<void> => {
    if (isBusy || (verdict === "approved" && cannotApprove)) return;
    if (verdict === "approved" && seen.hasUnread) {
      box.current?.togglePopover(false);
      return seen.startReading();
    }
    setBusy(true);
    setError(undefined);
    const dismisses = verdict === "approved" && dismissed.length > 0 ? dismissed : undefined;
    await giveVerdict({ verdict, updatesPlan, dismisses }).then(
      () => box.current?.togglePopover(false),
      ({ message }: Error) => setError(message),
    );
    setBusy(false);
  };
  // What was read is no longer what would be approved, and the box may hide the difference.
  const verdictButton = (
    verdict: VerdictRequest["verdict"],
    updatesPlan?: boolean,
  ): JSX.ButtonHTMLAttributes => ({
    "aria-disabled": isBusy || hasChanged || (verdict === "approved" && Boolean(cannotApprove)),
    onClick: () => hasChanged || decide(verdict, updatesPlan),
  });

  return (
    <>
      <VerdictTags />
      <button
        type="button"
        class="button primary comment-finish"
        aria-keyshortcuts="f"
        title="Finish review (f)"
        popovertarget={boxId}
      >
        Finish review
        {open > 0 && <span aria-hidden="true" data-count={open} />}
      </button>
      <div
        id={boxId}
        ref={box}
        class="comment-box"
        popover="auto"
        role="dialog"
        aria-label="Your verdict"
        onBeforeToggle={({ newState }) => {
          setOpenedAt(newState === "open" ? store.revision : undefined);
          setError(undefined);
          setTicked([]);
        }}
      >
        <label>
          <b>Overall comment</b>
          <textarea
            autofocus
            dir="auto"
            rows={4}
            placeholder="Optional"
            value={store.overall.all[0]?.text ?? ""}
            onInput={({ currentTarget }) =>
              store.overall.put({ id: overallId, text: currentTarget.value })
            }
          />
        </label>
        {signature && (
          <label>
            <b>Your name</b>
            <input
              type="text"
              dir="auto"
              autocomplete="name"
              required
              value={signature.get()}
              onInput={({ currentTarget }) => signature.set(currentTarget.value)}
            />
          </label>
        )}
        <p>
          {open > 0
            ? `${plural(open, "open thread")} will go with it.`
            : "There are no open threads."}
          {isAwaited && " The author is waiting, and your verdict ends this review."}
          {signature && " Your verdict downloads a review file, for you to send to the author."}
          {isAwaited
            ? " To change it afterwards, run plandiff review again without --wait."
            : " To change your verdict, finish the review again."}
        </p>
        <Dismissals requests={requests} ticked={dismissed} onChange={setTicked} />
        {drafts > 0 && (
          <Notice text={`You have ${plural(drafts, "draft")} that the author will not see.`} />
        )}
        {cannotApprove && (
          <div id={whyNotId}>
            <Notice text={cannotApprove} />
          </div>
        )}
        {hasChanged && (
          <Notice text="A new revision came while this box was open. Close the box and read it before you decide. Your text is kept." />
        )}
        {error && !hasChanged && <Notice text={`No verdict was confirmed. ${error}`} />}
        <div class="comment-actions">
          <button type="button" class="button" {...verdictButton("changes-requested")}>
            Request changes
          </button>
          <button
            type="button"
            class="button primary comment-approve"
            aria-describedby={cannotApprove && whyNotId}
            {...verdictButton("approved")}
          >
            <Icon name="check" />
            Approve
          </button>
        </div>
        {planUpdate && (
          <div class="comment-update">
            <p>Approve alone leaves the plan as it is, and the gate goes by the plan.</p>
            {"refusal" in planUpdate ? (
              <Notice text={planUpdate.refusal} />
            ) : (
              <>
                <button
                  type="button"
                  class="button primary comment-approve"
                  {...verdictButton("approved", true)}
                >
                  <Icon name="check" />
                  Update the plan and approve
                </button>
                <Prose text={planUpdate.effects.join("\n\n")} />
              </>
            )}
          </div>
        )}
      </div>
    </>
  );
}
