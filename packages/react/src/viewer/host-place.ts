// A host owns `history.state` and the restoring of the scroll, which goes by pixels. So the place is
// kept beside the history, by the key of its entry, and only corrects where the page has landed.
import { BrowserStorage } from "./browser-storage.ts";
import { returnTo } from "./find-place.ts";
import { wasRevisited } from "./permalink.ts";
import { contentRoot, landmarksIn, type Place } from "./place.ts";
import { readerInput, steadily } from "./scroll.ts";

const perTab = new BrowserStorage("sessionStorage");
const entryKey = (): string => `plandiff:place:${navigation.currentEntry?.key}`;
const storedLandmarks = 5;

/** The place as it was at the window's last known width. */
let latest: Place = [];
let width: number | undefined;
/** Where Back, Forward or a reload should lead. A router may bring the diffs some time later. */
let wanted: Place = [];

function note(): void {
  // The page has already moved by the time that a resize is reported.
  if (width !== innerWidth) return;
  const hasPlace = scrollY > 0 && document.querySelector(".plandiff");
  latest = hasPlace ? landmarksIn(contentRoot(), 0) : [];
  // What starts above the window comes last, since it may wrap into a very different height.
  latest.sort((a, b) => Number(a.top < 0) - Number(b.top < 0));
  perTab.set(entryKey(), latest[0] && JSON.stringify(latest.slice(0, storedLandmarks)));
}

/** Insists for a few frames, since the browser or the router scrolls at about the same time. */
function restore(place: Place): void {
  if (place.length > 0) steadily(() => returnTo(place), 8);
}

function arrive(): void {
  wanted = JSON.parse(perTab.get(entryKey()) ?? "[]");
  restore(wanted);
}

function listen(): void {
  width = innerWidth;
  addEventListener("scrollend", note);
  addEventListener("resize", () => {
    if (width !== innerWidth) returnTo(latest);
    width = innerWidth;
  });
  navigation.addEventListener("currententrychange", ({ navigationType }) => {
    if (navigationType === "traverse") arrive();
    if (navigationType === "push") wanted = [];
  });
  for (const type of readerInput) addEventListener(type, () => (wanted = []), true);
  if (wasRevisited()) arrive();
}

/** Keeps the reader's place on a host's page. Call it whenever its diffs have been enhanced. */
export function keepPlace(): void {
  if (!window.navigation) return;
  if (width === undefined) listen();
  else restore(wanted);
  wanted = [];
}
