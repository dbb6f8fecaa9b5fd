/** Values that outlast a reload. Where storage is blocked or full, they last as long as the page. */
export class StoredMap<Value> {
  #values = new Map<string, Value>();

  constructor(
    private readonly area: "localStorage" | "sessionStorage",
    private readonly name: string,
    private readonly limit = 10_000,
  ) {
    this.reload();
  }

  /** Takes up what other tabs have stored. */
  reload(): void {
    try {
      const { schemaVersion, entries } = JSON.parse(window[this.area].getItem(this.name) ?? "{}");
      if (schemaVersion === 1) this.#values = new Map(entries);
    } catch {}
  }

  get(key: string): Value | undefined {
    return this.#values.get(scoped(key));
  }

  /** Setting `undefined` removes a key. Past the limit, the oldest keys are dropped. */
  set(key: string, value: Value | undefined): void {
    this.#values.delete(scoped(key));
    if (value !== undefined) this.#values.set(scoped(key), value);
    const entries = [...this.#values].slice(-this.limit);
    try {
      window[this.area].setItem(this.name, JSON.stringify({ schemaVersion: 1, entries }));
    } catch {}
  }
}

/** All the pages of a site share one storage, as all local files do. */
function scoped(key: string): string {
  return `${location.pathname} ${key}`;
}
