import type { Expansion, Gap } from "@plandiff/diff";
import {
  enhance,
  type Frame,
  type FrameFile,
  figuresIn,
  holdPlace,
  moveTo,
  perTab,
  prepareToSkip,
  StoredMap,
  topOf,
  Watched,
} from "@plandiff/html/viewer";
import type { FileMarkup } from "../../protocol.ts";
import { request, requestAndBlock } from "../connection.ts";
import { expandedBy, markExtraContext, showExpanders } from "./expanders.ts";
import { holdFocus, replaceDiff, showLoadError } from "./replace-diff.ts";

/** A diff that the server can render. */
export interface LiveDiff {
  file: FrameFile;
  /** Its id in `/api/files/:id`. */
  route: string;
  /** Changes whenever its markup does. */
  key: string;
  /** Holds its markup, or a placeholder. */
  slot: HTMLElement;
  /** Present if the page came with its lines. */
  gaps?: Gap[];
}

const retryMs = 1500;
// Longer than a held key takes to repeat, so that files the reader skips are not fetched.
const pauseMs = 50;

/**
 * Loads each unfolded diff as the reader nears it, and again after an edit or for more context. It
 * notifies whenever a diff's markup has been replaced.
 */
export class LiveDiffs extends Watched {
  #diffs = new Map<string, LiveDiff>();
  /** What has been fetched into a slot, and what is on its way there. */
  readonly #shown = new WeakMap<Element, string>();
  readonly #loading = new WeakMap<Element, { version: string; done: Promise<void> }>();
  readonly #expansions = new StoredMap<Expansion>(perTab, "plandiff:context-lines");
  readonly #near = new Set<Element>();
  #timer?: number;
  readonly #observer = new IntersectionObserver(
    (entries) => {
      for (const { target, isIntersecting } of entries) {
        if (isIntersecting) this.#near.add(target);
        else this.#near.delete(target);
      }
      this.#loadNearIn(pauseMs);
    },
    { rootMargin: "150% 0px" },
  );

  constructor(private readonly frame: Frame) {
    super();
    frame.load = (file) => this.#load(this.#diffs.get(file.id));
    frame.subscribe(() => this.#loadNearIn(pauseMs));
    document.addEventListener("click", (event) => this.#expand(event));
    // The browser can find and print only what is on the page.
    addEventListener("keydown", ({ key, ctrlKey, metaKey }) => {
      if (key === "F3" || (key === "f" && (ctrlKey || metaKey))) void this.#loadAll();
    });
    addEventListener("beforeprint", () => this.#loadAllAndBlock());
  }

  /** Takes charge of the diffs that are now on the page. */
  show(diffs: LiveDiff[]): void {
    const before = this.#diffs;
    this.#diffs = new Map(diffs.map((diff) => [diff.file.id, diff]));
    for (const { file, slot } of before.values()) {
      if (this.#diffs.get(file.id)?.slot === slot) continue;
      this.#observer.unobserve(slot);
      this.#near.delete(slot);
    }
    for (const { file, slot, gaps, key } of diffs) {
      const known = before.get(file.id);
      if (known?.slot !== slot) this.#observer.observe(slot);
      else if (known.key === key) continue;
      if (gaps && !this.#shown.has(slot)) showExpanders(slot, gaps);
    }
    this.#loadNearIn(0);
  }

  #loadNearIn(delay: number): void {
    clearTimeout(this.#timer);
    this.#timer = window.setTimeout(() => {
      for (const diff of this.#diffs.values()) {
        // A folded diff that was open before has a caption to keep up to date.
        const isWanted = !this.frame.isFolded(diff.file) || this.#shown.has(diff.slot);
        if (isWanted && this.#near.has(diff.slot)) void this.#load(diff);
      }
    }, delay);
  }

  /** What to fetch, or nothing if the slot is up to date. */
  #needOf(diff: LiveDiff): { path: string; context: string } | undefined {
    const context = (this.#expansions.get(diff.route) ?? []).map((run) => run.join(":")).join(",");
    const shown = this.#shown.get(diff.slot) ?? (diff.gaps && versionOf(diff, ""));
    if (shown === versionOf(diff, context)) return undefined;
    return { path: `files/${diff.route}${context && `?context=${context}`}`, context };
  }

  async #load(diff: LiveDiff | undefined, staysAtTop = false): Promise<void> {
    const need = diff && this.#needOf(diff);
    if (!need) return;
    const { slot } = diff;
    const version = versionOf(diff, need.context);
    const pending = this.#loading.get(slot);
    if (pending?.version === version) return pending.done;
    const done = request<FileMarkup>(need.path)
      .catch((error: Error) => error)
      .then((reply) => {
        // Replies can arrive out of order.
        if (this.#loading.get(slot)?.done !== done) return;
        this.#loading.delete(slot);
        if (reply instanceof Error) {
          showLoadError(slot, `Cannot load this diff. Trying again… ${reply.message}`);
        } else if (reply) this.#replace(diff, reply, need.context, staysAtTop);
        if (reply instanceof Error || reply?.key !== diff.key) this.#loadNearIn(retryMs);
      });
    this.#loading.set(slot, { version, done });
    return done;
  }

  async #loadAll(): Promise<void> {
    for (const id of [...this.#diffs.keys()]) await this.#load(this.#diffs.get(id));
  }

  /** Printing starts as soon as its event has been handled, and waits for no promise. */
  #loadAllAndBlock(): void {
    for (const diff of this.#diffs.values()) {
      const need = this.#needOf(diff);
      if (!need) continue;
      const reply = requestAndBlock<FileMarkup>(need.path);
      if (reply) this.#insert(diff, reply, need.context);
      else showLoadError(diff.slot, "Cannot load this diff.");
    }
    enhance();
    this.notify();
  }

  #replace(diff: LiveDiff, reply: FileMarkup, context: string, staysAtTop: boolean): void {
    const element = this.frame.elementOf(diff.file);
    if (!element || !diff.slot.isConnected) return;
    const top = topOf(element);
    const isAtEnd = scrollY > 0 && scrollY + innerHeight >= document.body.scrollHeight - 1;
    const keepsEnd = isAtEnd && !this.frame.hasChosen && !this.#shown.has(diff.slot);
    const restorePlace = holdPlace(this.frame);
    const restoreFocus = holdFocus(element);
    this.#insert(diff, reply, context);
    enhance();
    this.notify();
    if (staysAtTop) moveTo(element, top);
    else if (keepsEnd) scrollTo(0, document.body.scrollHeight);
    else restorePlace();
    restoreFocus();
  }

  #insert({ file, slot }: LiveDiff, reply: FileMarkup, context: string): void {
    replaceDiff(slot, reply.html);
    prepareToSkip(figuresIn(slot));
    markExtraContext(slot, reply.extra ?? []);
    this.#shown.set(slot, versionOf(reply, context));
    for (const figure of figuresIn(slot)) showExpanders(figure, reply.gaps);
    this.frame.refresh(this.#diffs.get(file.id)?.file ?? file);
  }

  #expand({ target }: Event): void {
    const button = (target as Element).closest<HTMLButtonElement>(".live-expand");
    const diff = button && this.#diffs.get(this.frame.fileAround(button)?.id ?? "");
    if (!diff) return;
    this.#expansions.set(diff.route, expandedBy(button, this.#expansions.get(diff.route)));
    // All that is above the button stays where it is, so the new lines appear in the button's place.
    void this.#load(diff, true);
  }
}

function versionOf({ key }: { key: string }, context: string): string {
  return `${key} ${context}`;
}
