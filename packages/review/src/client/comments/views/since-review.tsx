/** @jsxImportSource preact */
import { enhance, Icon } from "@plandiff/html/viewer";
import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { ProseChange, SinceReview, VerdictSummary } from "../../../comments/protocol.ts";
import { request } from "../../connection.ts";
import { useStore } from "../state/store.ts";
import { Notice } from "./parts.tsx";
import { VerdictCard } from "./verdict.tsx";

const title = "Since last review";

/** Once the text differs from that of the last review, a button that shows how. */
export function SinceLastReview(): JSX.Element | null {
  const { state, revision } = useStore();
  const dialog = useRef<HTMLDialogElement>(null);
  const [isOpen, setOpen] = useState(false);
  const verdict = state?.lastReview;
  if (!verdict || (verdict.isSameText && !isOpen)) return null;
  const open = (): void => {
    setOpen(true);
    dialog.current?.showModal();
  };
  return (
    <>
      <button type="button" class="button" aria-haspopup="dialog" onClick={open}>
        <Icon name="history" />
        {title}
      </button>
      {/* biome-ignore lint/a11y/useKeyWithClickEvents: Escape closes a dialog by itself */}
      <dialog
        ref={dialog}
        class="comment-since"
        aria-label={title}
        onClose={() => setOpen(false)}
        onClick={({ target, currentTarget }) => target === currentTarget && currentTarget.close()}
      >
        <div class="comment-since-head">
          <h2>{isOpen && title}</h2>
          <button
            type="button"
            class="button square"
            aria-label="Close"
            onClick={() => dialog.current?.close()}
          >
            <Icon name="close" />
          </button>
        </div>
        {isOpen && <Differences key={`${revision} ${verdict.id}`} verdict={verdict} />}
      </dialog>
    </>
  );
}

function Differences({ verdict }: { verdict: VerdictSummary }): JSX.Element {
  const [since, setSince] = useState<SinceReview | Error>();
  useEffect(() => void request<SinceReview>("comments/since").then(setSince, setSince), []);
  useLayoutEffect(enhance, [since]);
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, and may hold nothing else to focus
    <section class="comment-since-body" aria-label="Differences" tabIndex={0} aria-busy={!since}>
      <VerdictCard {...verdict} />
      {!since && <span class="spinner" role="img" aria-label="Comparing" />}
      {since instanceof Error ? (
        <Notice text={`Cannot compare them. ${since.message}`} />
      ) : (
        since && <Compared {...since} />
      )}
    </section>
  );
}

/** The differences between two revisions. */
export function Compared({
  prose,
  files,
  list,
  lines,
  warning,
  newBase,
}: SinceReview): JSX.Element {
  const isSameCode = files.length === 0 && !lines && !warning;
  return (
    <>
      {warning && <Notice text={warning} />}
      {prose.length > 0 && <h3>Prose</h3>}
      {prose.map((change, at) => (
        <WordDiff key={String(at)} change={change} />
      ))}
      {list && <h3>The list of files</h3>}
      {list && <div dangerouslySetInnerHTML={{ __html: list }} />}
      {(files.length > 0 || isSameCode) && (
        <>
          <h3>Code</h3>
          <p>
            {isSameCode
              ? "This revision gives the same code as the one that you reviewed."
              : "This compares the files that the two revisions give."}
            {newBase && ` What came with the new base, ${newBase.slice(0, 7)}, is left out.`}
          </p>
        </>
      )}
      {files.map(({ path, html }, at) => (
        <div key={`${at} ${path}`} dangerouslySetInnerHTML={{ __html: html }} />
      ))}
      {lines && (
        <>
          <h3>Diffs that cannot be placed</h3>
          <p>The files that these give cannot be compared, so this compares their changed lines.</p>
          <div dangerouslySetInnerHTML={{ __html: lines }} />
        </>
      )}
    </>
  );
}

function WordDiff({ change }: { change: ProseChange }): JSX.Element {
  return (
    <p class="comment-words" dir="auto">
      {change.map(({ kind, text }, at) => {
        const Tag = kind === "added" ? "ins" : "del";
        return kind === "same" ? text : <Tag key={String(at)}>{text}</Tag>;
      })}
    </p>
  );
}
