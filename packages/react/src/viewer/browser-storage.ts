/** The one way into the browser's storage. What is blocked or does not fit lasts as long as the page. */
export class BrowserStorage {
  /** What the browser has refused to keep. */
  readonly refused = new Map<string, string>();

  constructor(private readonly area: "localStorage" | "sessionStorage") {}

  get(key: string): string | undefined {
    return this.refused.get(key) ?? this.attempt((storage) => storage.getItem(key)) ?? undefined;
  }

  /** Setting `undefined` removes a key. */
  set(key: string, text: string | undefined): void {
    this.refused.delete(key);
    if (text === undefined) this.attempt((storage) => storage.removeItem(key));
    else if (this.attempt((storage) => storage.setItem(key, text)) === null) {
      this.refused.set(key, text);
    }
  }

  keys(): string[] {
    return [...new Set([...(this.attempt(Object.keys) ?? []), ...this.refused.keys()])];
  }

  private attempt<Result>(task: (storage: Storage) => Result): Result | null {
    try {
      return task(window[this.area]);
    } catch {
      return null;
    }
  }
}

/** Shared by every tab, and kept when the browser closes. */
export const lasting: BrowserStorage = new BrowserStorage("localStorage");
