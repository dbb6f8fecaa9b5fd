import { type Frame, nearTopPx, topEdge, topOf } from "./frame.ts";
import type { FrameFile } from "./outline.ts";

/** Where the reader is: how far down the window a diff or a heading starts, or else the page. */
interface Place {
  id?: string;
  top: number;
}

const saveDelayMs = 200;

/**
 * Goes to where the address or the history says, now and after each Back and Forward. The browser
 * would go by pixels, which mean another place once a diff has been folded or loaded.
 */
export function startNavigation(frame: Frame): void {
  history.scrollRestoration = "manual";
  let timer: number | undefined;
  // An entry of the history cannot be written at every scroll, nor once the reader has left it.
  const latest = new Map<number, Place>();
  let key = 0;
  const save = (): void => {
    clearTimeout(timer);
    latest.set(key, placeOf(frame));
    replaceEntry({ key, place: latest.get(key) });
  };
  const arrive = (): void => {
    clearTimeout(timer);
    key = history.state?.key ?? Math.random();
    const place: Place | undefined = latest.get(key) ?? history.state?.place;
    // The viewer would take a write after Back for a new address, and go to the line that it names.
    if (history.state?.key !== key) replaceEntry({ key, place });
    if (place && (!place.id || document.getElementById(place.id))) restore(frame, place);
    else followHash(frame, location.hash);
  };
  addEventListener("scroll", () => {
    latest.set(key, placeOf(frame));
    clearTimeout(timer);
    timer = window.setTimeout(save, saveDelayMs);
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
  arrive();
}

function replaceEntry(state: { key: number; place?: Place }, url?: string): void {
  try {
    history.replaceState(state, "", url);
  } catch {
    // Safari throws if a held key changes the history too often.
  }
}

function placeOf(frame: Frame): Place {
  const line = topEdge() + nearTopPx;
  const [nearest] = [frame.current, frame.currentSection]
    .flatMap((item) => (item && frame.elementOf(item)) ?? [])
    .map((element) => ({ id: element.id, top: topOf(element) }))
    .sort((a, b) => Math.abs(a.top - line) - Math.abs(b.top - line));
  return nearest && scrollY > 0 ? nearest : { top: -scrollY };
}

function restore(frame: Frame, { id, top }: Place): void {
  const element = (id && document.getElementById(id)) || document.documentElement;
  const file = frame.files.find((each) => each.id === id);
  land(frame, file, () => scrollBy(0, topOf(element) - top));
}

/** Scrolls at once, and again when the file's diff has come, unless the reader has moved on. */
function land(frame: Frame, file: FrameFile | undefined, scroll: () => void): void {
  const go = (): void => {
    scroll();
    frame.choose(file);
  };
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

/** Opens each `<details>` that an element is in. */
export function openDisclosures(element: Element): void {
  const details = element.parentElement?.closest("details");
  if (!details) return;
  details.open = true;
  openDisclosures(details);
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
