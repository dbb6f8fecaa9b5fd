import type { Anchor, LocatedThread, Location } from "../../../comments/protocol.ts";
import { type Draft, store } from "../state/store.ts";
import { belongsTo, shownThreads } from "../state/threads.ts";
import { page } from "./page.ts";
import { type Place, placeOf } from "./place.ts";
import { type ProseText, readProse } from "./prose.ts";

/** A thread, or the draft of a new one, with its place on the page. */
export type Entry = { id: string; anchor: Anchor; place: Place } & (
  | { thread: LocatedThread; draft?: undefined }
  | { thread?: undefined; draft: Draft }
);

let places = new Map<string, Place>();
let listed: Entry[] = [];

/** Every thread and every draft of one, in the page's order, as they were last placed. */
export function entries(): readonly Entry[] {
  return listed;
}

/** Call this when the page's markup has changed. */
export function forgetPlaces(): void {
  places = new Map();
}

/** Places what the store holds now. Only what is new or has moved is looked for, not each keystroke. */
export function placeEntries(): void {
  const known = places;
  places = new Map();
  let prose: ProseText | undefined;
  const placed = (anchor: Anchor, location?: Location): Place => {
    const key = JSON.stringify([anchor, location]);
    const place = known.get(key) ?? placeOf(anchor, location, () => (prose ??= readProse()));
    places.set(key, place);
    return place;
  };

  const threads = shownThreads();
  const isInStep = store.state?.revision === page.revision;
  const drafts = store.drafts.all.filter(
    (draft) => !threads.some((thread) => thread.id === draft.id || belongsTo(draft, thread)),
  );
  listed = [
    ...threads.map((thread) => {
      const { id, anchor, location } = thread;
      const isUsable = isInStep || location?.type === "outdated";
      return { id, anchor, thread, place: placed(anchor, isUsable ? location : undefined) };
    }),
    ...drafts.map((draft) => {
      const { id, anchor } = draft;
      return { id, anchor, draft, place: placed(anchor) };
    }),
  ].sort((a, b) => inPageOrder(a.place.after, b.place.after));
}

function inPageOrder(a: Node | undefined, b: Node | undefined): number {
  if (a === b) return 0;
  if (!a || !b) return a ? 1 : -1;
  return a.compareDocumentPosition(b) & Node.DOCUMENT_POSITION_FOLLOWING ? -1 : 1;
}
