import { headCommit } from "@plandiff/repo";
import type { SinceReview } from "./protocol.ts";

interface Revision {
  id: string;
  text(): string;
  shown?: string;
  base?: string | null;
}

/** As much of a review as a comparison needs. */
interface Reviewed {
  folder: string;
  current(): Revision;
  compareWith(text: string, base: string | null): Promise<SinceReview>;
}

/** How many characters of earlier revisions are kept. The oldest are dropped first. */
const limit = 100_000_000;

/** The revisions that this run has shown, so that a reviewer can see what came after one of them. */
export class PastRevisions {
  readonly #shown = new Map<string, { text: string; base: string | null }>();

  constructor(private readonly reviewed: Reviewed) {}

  async remember(revision: Revision): Promise<void> {
    if (this.#shown.has(revision.id)) return;
    const text = revision.shown ?? revision.text();
    const base =
      revision.base === undefined ? await headCommit(this.reviewed.folder) : revision.base;
    this.#shown.set(revision.id, { text, base });
    let size = 0;
    for (const [id, past] of [...this.#shown].reverse()) {
      if (size > limit) this.#shown.delete(id);
      size += past.text.length;
    }
  }

  /** What differs between two revisions, unless `to` is no longer the one at hand. */
  async compare(from: string, to: string): Promise<SinceReview | undefined> {
    const past = this.#shown.get(from);
    const warning =
      "What you saw is no longer kept. Read the parts that the page marks as changed.";
    const isAtHand = (): boolean => this.reviewed.current().id === to;
    if (!isAtHand()) return undefined;
    const changes = past
      ? await this.reviewed.compareWith(past.text, past.base)
      : { prose: [], files: [], warning };
    return isAtHand() ? changes : undefined;
  }
}
