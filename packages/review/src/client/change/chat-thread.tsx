/** @jsxImportSource preact */

import { revealHidden } from "@plandiff/core";
import { oneLine } from "@plandiff/html/viewer";
import type { JSX } from "preact";
import type { Thread, Turn } from "../../protocol.ts";
import { Prose } from "./text.tsx";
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
          <Outcome turn={turn} {...rest} />
        </div>
      ))}
    </article>
  );
}
