/** @jsxImportSource preact */

import { plural } from "@plandiff/core";
import { formatCount, Icon } from "@plandiff/html/viewer";
import type { JSX } from "preact";
import type { ChangeState, NoteSettings } from "../../protocol.ts";
import type { Alert } from "../status.tsx";
import { Prose } from "../text.tsx";

/** What the agent can read, in a few words. */
export function accessOf({ accessMode }: NoteSettings): string {
  return accessMode === "checkout-read-only" ? "read-only checkout" : "snapshot only";
}

const problemsId = "note-problems";

/** Counts what is wrong with the notes, and leads to the list. */
export function notesAlert({ notes: { errors } }: ChangeState): Alert | undefined {
  if (errors.length === 0) return undefined;
  return { id: problemsId, label: `${plural(errors.length, "problem")} with the notes` };
}

function byline(notes: NoteSettings): string {
  if (!notes.agent) return "From the notes file";
  // This does not say "by" the agent, because a person may have written the summary.
  return `Agent: ${notes.agent}${notes.fast ? " (fast)" : ""} · ${accessOf(notes)}`;
}

function Problems({ kind, title, lines }: { kind: string; title: string; lines: string[] }) {
  if (lines.length === 0) return null;
  return (
    <details class={`card problems ${kind}`} open={lines.length <= 3}>
      <summary>
        <Icon name="warning" />
        <b>{title}</b>
        <Icon name="right" />
      </summary>
      <ul>
        {lines.map((line, at) => (
          <li key={String(at)}>
            <Prose text={line} />
          </li>
        ))}
      </ul>
    </details>
  );
}

/** Shows the change's summary, the progress of the notes, and any errors. */
export function Overview({
  change: { notes, warnings, files },
}: {
  change: ChangeState;
}): JSX.Element {
  const { summary, progress, errors, agent } = notes;
  const isWriting = progress !== undefined;
  return (
    <div class="overview">
      {files.length > 0 && (summary || agent) && (
        <details class="card summary" open>
          <summary>
            <b>Summary</b>
            <span class="byline">{byline(notes)}</span>
            {isWriting && (
              <span class="progress">
                Writing notes: {formatCount(progress.done)} of {formatCount(progress.total)}
                <progress aria-hidden="true" value={progress.done} max={progress.total} />
              </span>
            )}
            <Icon name="right" />
          </summary>
          {summary ? (
            <Prose text={summary} />
          ) : (
            <p class="pending">{isWriting ? "The summary is on its way." : "No summary yet."}</p>
          )}
        </details>
      )}
      <div id={problemsId} aria-live="polite">
        <Problems kind="errors" title="Some notes are missing" lines={errors} />
      </div>
      <Problems
        kind="warnings"
        title={`${plural(warnings.length, "warning")} from the capture`}
        lines={warnings}
      />
    </div>
  );
}
