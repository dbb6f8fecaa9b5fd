/** Something that is kept until the server has it. `order` says which of two came first. */
export interface Item {
  id: string;
  order: number;
}

/** An id for a comment, a verdict or a draft. */
export function newId(): string {
  return crypto.randomUUID().slice(0, 8);
}

/**
 * Items in localStorage, which every tab of a review shares. Each has a key of its own, so that two
 * tabs never overwrite each other's. Where storage is blocked or full, they last as long as the page.
 */
export class StoredItems<Value extends Item> {
  /** Oldest first. */
  all: Value[] = [];
  #prefix = "";
  readonly #unstored = new Map<string, Value>();

  constructor(
    private readonly name: string,
    private readonly onChange: () => void,
  ) {
    addEventListener("storage", ({ key }) => {
      if (this.#prefix && (key === null || key.startsWith(this.#prefix))) this.reload();
    });
  }

  /** Whether closing the page would lose some. */
  get isAtRisk(): boolean {
    return this.#unstored.size > 0;
  }

  /** Takes up the items of one review file. */
  open(fileKey: string): void {
    this.#prefix = `plandiff:${this.name}:${fileKey}:`;
    this.reload();
  }

  /** Adds an item, or replaces the one that has its id. */
  put(item: Omit<Value, "order">): void {
    const next = Math.max(Date.now(), (this.all.at(-1)?.order ?? 0) + 1);
    const order = this.all.find(({ id }) => id === item.id)?.order ?? next;
    const value = { ...item, order } as Value;
    try {
      localStorage.setItem(this.#prefix + item.id, JSON.stringify({ schemaVersion: 1, value }));
      this.#unstored.delete(item.id);
    } catch {
      this.#unstored.set(item.id, value);
    }
    this.reload();
  }

  remove(id: string): void {
    this.#unstored.delete(id);
    try {
      localStorage.removeItem(this.#prefix + id);
    } catch {
      // Storage is blocked, so it was never there.
    }
    this.reload();
  }

  reload(): void {
    const stored = this.#keys().flatMap((key) => this.#read(key) ?? []);
    this.all = [...stored.filter(({ id }) => !this.#unstored.has(id)), ...this.#unstored.values()];
    this.all.sort((a, b) => a.order - b.order);
    this.onChange();
  }

  #keys(): string[] {
    try {
      return Object.keys(localStorage).filter((key) => key.startsWith(this.#prefix));
    } catch {
      return [];
    }
  }

  /** What another release has stored is left alone. */
  #read(key: string): Value | undefined {
    try {
      const { schemaVersion, value } = JSON.parse(localStorage.getItem(key) ?? "{}");
      return schemaVersion === 1 ? value : undefined;
    } catch {
      return undefined;
    }
  }
}
