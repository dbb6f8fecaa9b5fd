import { lasting, readRecord, writeRecord } from "@plandiff/html/viewer";

/** Something that is kept until the server has it. `order` says which of two came first. */
export interface Item {
  id: string;
  order: number;
}

/** An id for a comment, a verdict or a draft. */
export function newId(): string {
  // A built page may be served over plain HTTP, where there is no `randomUUID`.
  const [number = 0] = crypto.getRandomValues(new Uint32Array(1));
  return number.toString(16).padStart(8, "0");
}

/**
 * Items that every tab of a review shares. Each has a key of its own, so that two
 * tabs never overwrite each other's.
 */
export class StoredItems<Value extends Item> {
  /** Oldest first. */
  all: Value[] = [];
  #prefix = "";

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
    return this.all.some(({ id }) => lasting.refused.has(this.#prefix + id));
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
    writeRecord(lasting, this.#prefix + item.id, { value: { ...item, order } });
    this.reload();
  }

  remove(id: string): void {
    lasting.set(this.#prefix + id, undefined);
    this.reload();
  }

  reload(): void {
    this.all = lasting
      .keys()
      .filter((key) => key.startsWith(this.#prefix))
      .flatMap((key) => readRecord<{ value: Value }>(lasting, key)?.value ?? [])
      .sort((a, b) => a.order - b.order);
    this.onChange();
  }
}
