/** @jsxImportSource preact */
import { render } from "preact";
import { type Entry, entries, forgetPlaces, placeEntries } from "./places/entries.ts";
import { type Marked, mark } from "./places/marks.ts";
import { page } from "./places/page.ts";
import { fillSlots } from "./places/slots.ts";
import { store } from "./state/store.ts";
import { showFileButtons } from "./views/file-buttons.ts";
import { NewThread } from "./views/new-thread.tsx";
import { Thread } from "./views/thread.tsx";
import { StandingVerdicts } from "./views/verdict.tsx";

/** Holds the standing verdicts, and after it the threads that have no place further down. */
const home = Object.assign(document.createElement("div"), { className: "comment-home" });
const verdict = home.appendChild(document.createElement("div"));

/** Brings the threads, the drafts and their marks in the page up to date with the store. */
export function draw(): void {
  if (!store.state) return;
  if (home.parentNode !== page.header) page.header?.append(home);
  placeEntries();
  const all = entries();
  render(<StandingVerdicts />, verdict);
  fillSlots(all, verdict, (entry) =>
    entry.thread ? (
      <Thread entry={entry} thread={entry.thread} />
    ) : (
      <NewThread entry={entry} draft={entry.draft} />
    ),
  );
  showFileButtons(all);
  mark("commented", all.filter(({ thread }) => thread && !thread.resolved).map(markOf));
  mark("drafted", all.filter(({ draft }) => draft).map(markOf));
}

/** Looks for every place again, after the page's markup or its layout has changed. */
export function redraw(): void {
  forgetPlaces();
  store.notify();
}

function markOf({ place }: Entry): Marked {
  return place.range ?? place.lines?.cells ?? [];
}
