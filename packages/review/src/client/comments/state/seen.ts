import { Watched } from "@plandiff/html/viewer";

/** A piece of a page. Its key changes when what it shows does. */
export interface Part {
  key: string;
  element: Element;
}

/** A revision as the page drew it. */
export interface Drawn {
  revision: string;
  parts: Part[];
}

/** What the reviewer has seen: the page as they opened it, and the changes that they have read since. */
class Seen extends Watched {
  read?: Drawn;
  latest?: Drawn;
  /** The revision whose changes are being read. It stays, whatever comes in the meantime. */
  reading?: Drawn;

  get hasUnread(): boolean {
    return this.read?.revision !== this.latest?.revision;
  }

  show(drawn: Drawn): void {
    this.read ??= drawn;
    this.latest = drawn;
    this.#mark();
  }

  startReading(): void {
    this.reading = this.latest;
    this.notify();
  }

  stopReading(hasRead: boolean): void {
    if (hasRead) this.read = this.reading;
    this.reading = undefined;
    this.#mark();
  }

  #mark(): void {
    const known = new Map<string, number>();
    for (const { key } of this.read?.parts ?? []) known.set(key, (known.get(key) ?? 0) + 1);
    for (const { key, element } of this.latest?.parts ?? []) {
      const left = known.get(key) ?? 0;
      known.set(key, left - 1);
      element.toggleAttribute("data-changed", left <= 0);
    }
    this.notify();
  }
}

export const seen: Seen = new Seen();
