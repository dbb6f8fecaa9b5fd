import {
  lasting,
  openDisclosures,
  type Place,
  returnTo,
  steadily,
  topOf,
} from "@plandiff/react/viewer";
import { type Frame, nearTopPx, topEdge } from "./frame.ts";
import type { FrameFile } from "./outline.ts";
import { placeOf } from "./reader-place.ts";
import { StoredMap } from "./storage.ts";

/** What an entry of the history remembers. */
interface Visit {
  place: Place;
  /** The id of the diff that was being read. */
  reading?: string;
}

const saveDelayMs = 200;

/**
 * Goes to where the address or the history says, now and after each Back and Forward, and keeps the
 * place through a resize. The browser would go by pixels, which mean another place once a diff has
 * been folded, loaded or wrapped anew.
 */
export function startNavigation(frame: Frame): void {
  history.scrollRestoration = "manual";
  let timer: number | undefined;
  // An entry of the history cannot be written at every scroll, nor once the reader has left it.
  const latest = new Map<number, Visit>();
  let key = 0;
  let width = innerWidth;
  const note = (): void => {
    // The page has already moved by the time that a resize is reported.
    if (width === innerWidth) latest.set(key, visitOf(frame));
  };
  let hasScrolled = false;
  const save = (): void => {
    clearTimeout(timer);
    note();
    const visit = latest.get(key);
    replaceEntry({ key, visit });
    // A tab that was only left open must not overwrite the place of the one being read.
    if (hasScrolled && visit) keepForNextRun(visit);
    hasScrolled = false;
  };
  const saveSoon = (): void => {
    clearTimeout(timer);
    timer = window.setTimeout(save, saveDelayMs);
  };
  const arrive = (): void => {
    clearTimeout(timer);
    key = history.state?.key ?? Math.random();
    const visit: Visit | undefined = latest.get(key) ?? history.state?.visit;
    // The viewer would take a write after Back for a new address, and go to the line that it names.
    if (history.state?.key !== key) replaceEntry({ key, visit });
    const file = frame.files.find(({ id }) => id === visit?.reading);
    if (visit) goToPlace(frame, visit.place, file);
    else followHash(frame, location.hash);
  };
  addEventListener("scroll", () => {
    hasScrolled = true;
    note();
    saveSoon();
  });
  // A fold, an update or a click may change what is in the window without a scroll.
  frame.subscribe(saveSoon);
  addEventListener("click", saveSoon);
  addEventListener("resize", () => {
    const place = width !== innerWidth && latest.get(key)?.place;
    width = innerWidth;
    if (place) goToPlace(frame, place, frame.hasChosen ? frame.current : undefined);
  });
  addEventListener("beforeunload", save);
  // This also fires when only the hash changes.
  addEventListener("popstate", arrive);
  document.addEventListener("click", (event) => {
    const link = (event.target as Element).closest<HTMLAnchorElement>("a[href^='#']");
    if (!link || event.defaultPrevented || event.ctrlKey || event.metaKey || event.shiftKey) return;
    save();
    // Chrome would otherwise send PageDown to whatever was clicked last, which is the sidebar.
    if (link.closest(".frame")) focus(document.getElementById(decodeHash(link.hash)));
    if (link.hash !== location.hash) return;
    event.preventDefault();
    followHash(frame, link.hash);
  });
  const isNewVisit = !history.state && !location.hash;
  arrive();
  if (isNewVisit) resumeLastRun(frame);
}

/** Each run of a review has a new address and a new history, so its place is also stored by review. */
const lastVisits = (): StoredMap<Visit> => new StoredMap(lasting, "plandiff:place", 20);

function keepForNextRun(visit: Visit): void {
  const { review } = document.body.dataset;
  if (review) lastVisits().set(review, visit);
}

function resumeLastRun(frame: Frame): void {
  const { review } = document.body.dataset;
  const visit = review && lastVisits().get(review);
  if (!visit) return;
  // If nothing that was in the window is left, the top is a better start than the old offset.
  const place = visit.place.filter(({ id, text }) => id !== undefined || text !== undefined);
  const path = place.find(({ id }) => id === visit.reading)?.file;
  const file =
    frame.files.find(({ id }) => id === visit.reading) ??
    frame.files.find((each) => visit.reading && each.path === path);
  // What the reader unfolded was forgotten with the tab.
  const showedLines = place.some((mark) => mark.side && mark.file === path);
  if (file && showedLines && frame.isFolded(file)) frame.setFolded(file, false);
  goToPlace(frame, place, file);
}

function replaceEntry(state: { key: number; visit?: Visit }, url?: string): void {
  try {
    history.replaceState(state, "", url);
  } catch {
    // Safari throws if a held key changes the history too often.
  }
}

function visitOf(frame: Frame): Visit {
  const element = frame.current && frame.elementOf(frame.current);
  const isRead = element && scrollY > 0 && (frame.hasChosen || topOf(element) < innerHeight / 2);
  return { place: placeOf(frame), reading: isRead ? element.id : undefined };
}

/** Returns to a place, whose lines may have to wait for the diff of `file`. */
export function goToPlace(frame: Frame, place: Place, file: FrameFile | undefined): void {
  land(frame, file, () => returnTo(place, topEdge()));
}

/** Scrolls at once, and again when the file's diff has come, unless the reader has moved on. */
function land(frame: Frame, file: FrameFile | undefined, scroll: () => void): void {
  const go = (): void =>
    steadily(() => {
      scroll();
      frame.choose(file);
    });
  go();
  if (!file || frame.isFolded(file)) return;
  void frame.load(file).then(() => frame.hasChosen && frame.current?.id === file.id && go());
}

function followHash(frame: Frame, hash: string): void {
  const id = decodeHash(hash);
  const target = document.getElementById(id);
  // A link to a line starts with the id of its figure, of which the first part outlasts edits.
  const file = target
    ? frame.fileAround(target)
    : (frame.files.find((each) => id.startsWith(`${each.id}-`)) ??
      frame.files.find((each) => each.id.split("-")[0] === id.split("-")[0]));
  const element = target ?? (file && frame.elementOf(file));
  if (!element) return;
  if (file && frame.isFolded(file)) frame.setFolded(file, false);
  openDisclosures(element);
  land(frame, file, () => {
    const marked = target ? [] : [...element.querySelectorAll("table [data-target]")];
    const line = marked.find((each) => each.checkVisibility());
    (line ?? element).scrollIntoView({ block: line ? "center" : "start" });
  });
}

function decodeHash(hash: string): string {
  try {
    return decodeURIComponent(hash.slice(1));
  } catch {
    return "";
  }
}

/** Moves to a diff without unfolding it, and without a new entry in the history. */
export function goToFile(frame: Frame, file: FrameFile): void {
  const element = frame.elementOf(file);
  if (!element) return;
  openDisclosures(element);
  replaceEntry(history.state, `#${file.id}`);
  land(frame, file, () => element.scrollIntoView());
}

/** Goes to the next or the previous diff that matches the filter, and hands it the focus. */
export function stepToFile(frame: Frame, direction: 1 | -1): void {
  const { files, listed, current } = frame;
  const element = current && frame.elementOf(current);
  if (!element) return;
  // The start of the current diff is itself a stop, if it is still far ahead or already behind.
  const isStop =
    direction === 1
      ? !frame.hasChosen && topOf(element) > innerHeight / 2
      : topOf(element) < topEdge() - nearTopPx;
  const from = files.indexOf(current) + (isStop ? 0 : direction);
  const ahead = direction === 1 ? files.slice(from) : files.slice(0, from + 1).reverse();
  const matches = new Set(listed);
  const file = ahead.find((each) => matches.has(each));
  const next = file && frame.elementOf(file);
  if (!next) return;
  goToFile(frame, file);
  focus(next);
}

/** With the focus on a diff itself, and not on one of its buttons, Space still scrolls. */
function focus(element: HTMLElement | null): void {
  element?.setAttribute("tabindex", "-1");
  element?.focus({ preventScroll: true });
}
