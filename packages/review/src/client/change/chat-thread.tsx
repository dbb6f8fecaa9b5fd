/** @jsxImportSource preact */

import { plural, revealHidden } from "@plandiff/core";
import { oneLine } from "@plandiff/html/viewer";
import type { JSX } from "preact";
import type { Omitted, Thread, Turn } from "../../protocol.ts";
import { Prose } from "../text.tsx";
import { pathOf } from "./threads.ts";

interface Props {
  thread: Thread;
  agent: string;
  onStop(): void;
}

function Outcome({ turn, agent, onStop }: Omit<Props, "thread"> & { turn: Turn }): JSX.Element {
  switch (turn.status) {
    case "answered":
      return (
        <div class="answer">
          <span class="speaker">{agent}</span>
          <Prose text={turn.answer} />
        </div>
      );
    case "answering":
      return (
        <p class="outcome">
          <span class="spinner" />
          {agent} is answering…
          <button type="button" class="button" onClick={onStop}>
            Stop
          </button>
        </p>
      );
    case "cancelled":
      return <p class="outcome">Stopped.</p>;
    case "failed":
      return <p class="outcome failed">No answer: {revealHidden(turn.error)}</p>;
  }
}

function describeOmitted({ files, turns }: Omitted): string {
  const parts = [
    ...(files > 0 ? [`the ${files === 1 ? "diff" : "diffs"} of ${plural(files, "file")}`] : []),
    ...(turns > 0 ? [plural(turns, "earlier question")] : []),
  ];
  return `Sent with excerpts only: ${parts.join(" and ")} did not fit.`;
}

/** Shows a thread. A stale one is marked as such, along with what it was about. */
export function ChatThread({ thread, ...rest }: Props): JSX.Element {
  const path = pathOf(thread);
  return (
    <article class="thread" data-stale={thread.stale || undefined}>
      {thread.stale && (
        <p class="stale">
          <span class="badge">Stale</span> About {path !== undefined && `${oneLine(path)} in `}an
          earlier version of the change
        </p>
      )}
      {thread.turns.map((turn, at) => (
        <div class="turn" key={String(at)}>
          <div class="question">
            <span class="spoken">You asked: </span>
            <Prose text={turn.question} />
          </div>
          {turn.omitted && <p class="omitted">{describeOmitted(turn.omitted)}</p>}
          <Outcome turn={turn} {...rest} />
        </div>
      ))}
    </article>
  );
}
