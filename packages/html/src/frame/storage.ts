import { BrowserStorage } from "@plandiff/react/viewer";
import { Watched } from "./watched.ts";

/** Outlasts a reload, but not its tab. */
export const perTab: BrowserStorage = new BrowserStorage("sessionStorage");

/** Reads a record. What is damaged, or in another release's format, counts as absent. */
export function readRecord<Fields>(storage: BrowserStorage, key: string): Fields | undefined {
  try {
    const record = JSON.parse(storage.get(key) ?? "{}");
    return record.schemaVersion === 1 ? record : undefined;
  } catch {
    return undefined;
  }
}

export function writeRecord(storage: BrowserStorage, key: string, fields: object): void {
  storage.set(key, JSON.stringify({ schemaVersion: 1, ...fields }));
}

/** The reader's choices on one page, kept in one record. */
export class StoredMap<Value> extends Watched {
  #values = new Map<string, Value>();

  constructor(
    private readonly storage: BrowserStorage,
    private readonly name: string,
    private readonly limit = 10_000,
  ) {
    super();
    this.reload();
  }

  /** Takes up what other tabs have stored. */
  reload(): void {
    const entries = readRecord<{ entries: unknown }>(this.storage, this.name)?.entries;
    if (Array.isArray(entries) && entries.every(Array.isArray)) {
      this.#values = new Map(entries as [string, Value][]);
    }
  }

  get(key: string): Value | undefined {
    return this.#values.get(scoped(key));
  }

  /** Setting `undefined` removes a key. Past the limit, the oldest keys are dropped. */
  set(key: string, value: Value | undefined): void {
    this.#values.delete(scoped(key));
    if (value !== undefined) this.#values.set(scoped(key), value);
    writeRecord(this.storage, this.name, { entries: [...this.#values].slice(-this.limit) });
    this.notify();
  }
}

/** All the pages of a site share one storage, as all local files do. */
function scoped(key: string): string {
  return `${location.pathname} ${key}`;
}
