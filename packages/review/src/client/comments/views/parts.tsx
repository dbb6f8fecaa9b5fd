/** @jsxImportSource preact */
import { revealHidden } from "@plandiff/core";
import { Icon, oneLine } from "@plandiff/html/viewer";
import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import type { Entry } from "../places/entries.ts";

const hour = new Intl.DateTimeFormat("en", { timeStyle: "short", hourCycle: "h23" });
const day = new Intl.DateTimeFormat("en", { month: "short", day: "numeric" });
const fullTime = new Intl.DateTimeFormat("en", { dateStyle: "long", timeStyle: "long" });

/** The hour if it is today, and otherwise the day. The review file may hold anything as a time. */
export function Time({ time }: { time: string }): JSX.Element | null {
  const date = new Date(time);
  if (Number.isNaN(date.getTime())) return null;
  const isToday = date.toDateString() === new Date().toDateString();
  return (
    <time dateTime={time} title={fullTime.format(date)}>
      {(isToday ? hour : day).format(date)}
    </time>
  );
}

export function Avatar({ name, isAuthor }: { name: string; isAuthor?: boolean }): JSX.Element {
  const initial = /[\p{L}\p{N}]/u.exec(name)?.[0].toUpperCase() ?? "?";
  return (
    <span class="comment-avatar" aria-hidden="true" data-initial={initial} data-author={isAuthor} />
  );
}

/** Says what has gone wrong, or what the reader should know before they go on. */
export function Notice({
  text,
  children,
}: {
  text: string;
  children?: ComponentChildren;
}): JSX.Element {
  return (
    <div class="comment-notice" role="alert">
      <Icon name="warning" />
      <span>{revealHidden(text)}</span>
      {children}
    </div>
  );
}

interface ConfirmProps {
  label: string;
  /** What it says after the first press. Without this, one press is enough. */
  question?: string;
  class: string;
  onConfirm(): void;
}

/** A button that asks before it throws text away. */
export function ConfirmButton({ label, question, onConfirm, ...rest }: ConfirmProps): JSX.Element {
  const [isAsking, setAsking] = useState(false);
  return (
    <button
      {...rest}
      type="button"
      data-asking={isAsking || undefined}
      aria-live="polite"
      // The second half of a double click is no answer.
      onClick={({ detail }) =>
        !question || (isAsking && detail < 2) ? onConfirm() : setAsking(true)
      }
      onBlur={() => setAsking(false)}
    >
      {isAsking ? question : label}
    </button>
  );
}

/** The file that an entry is about, which a rebase may have renamed. */
export function pathOf({ anchor, place }: Entry): string | undefined {
  if (anchor.type !== "lines" && anchor.type !== "file") return undefined;
  return oneLine(place.diff?.path ?? anchor.path);
}

/** What an entry is on, in words that stand alone. */
export function describeEntry(entry: Entry): string {
  return [pathOf(entry), entry.place.label.toLowerCase()].filter(Boolean).join(", ");
}

/** The text that an entry is on, unless it is on lines that are right above it. */
export function Quote({ entry: { anchor, place } }: { entry: Entry }): JSX.Element | null {
  if (anchor.type === "prose") {
    return (
      <blockquote class="comment-quote" dir="auto" data-whole={!place.range || undefined}>
        {revealHidden(anchor.quote)}
      </blockquote>
    );
  }
  if (anchor.type !== "lines" || place.lines) return null;
  return <pre class="comment-quote">{revealHidden(anchor.quote.join("\n"))}</pre>;
}

/** A suggestion as a small diff. */
export function Suggestion(props: {
  from: string[];
  to: string[];
  children?: ComponentChildren;
}): JSX.Element {
  return (
    <div class="comment-suggestion">
      <div class="comment-suggestion-head">
        <b>Suggested change</b>
        {props.children}
      </div>
      {props.from.map((line, at) => (
        <del key={String(at)}>
          <span class="spoken">Remove: </span>
          {revealHidden(line)}
        </del>
      ))}
      {props.to.map((line, at) => (
        <ins key={String(at)}>
          <span class="spoken">Add: </span>
          {revealHidden(line)}
        </ins>
      ))}
    </div>
  );
}
