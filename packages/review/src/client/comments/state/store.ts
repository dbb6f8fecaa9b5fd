import { useWatched, Watched } from "@plandiff/html/viewer";
import type { Anchor, CommentRequest, CommentsState } from "../../../comments/protocol.ts";
import type { Backend } from "./backend.ts";
import { type Item, StoredItems } from "./stored-items.ts";

/** A comment that is being written. With neither `replyTo` nor `editOf`, it starts a thread. */
export interface Draft extends Item {
  /** A reply or an edit has its thread's, so that it can stand alone if that thread is deleted. */
  anchor: Anchor;
  replyTo?: string;
  editOf?: string;
  text: string;
  /** The lines to put in place of the quoted ones, as they are typed. */
  suggestion?: string;
  /** Why the server sent it back. */
  refusal?: string;
}

/** A request that the server has not confirmed. */
export interface Unsent extends Item {
  request: CommentRequest;
  /** The revision that was on the screen. */
  revision: string;
  /** What its author gets back if it is refused. */
  draft?: Draft;
}

/** All that the page knows of the comments. */
class Store extends Watched {
  /** Where comments and verdicts go. `startComments` sets it. */
  backend!: Backend;
  /** Absent until the server first answers. */
  state?: CommentsState;
  /** The revision of the plan or the change that is on the screen. */
  revision = "";
  /** Why the outbox cannot be emptied now. */
  sendError?: string;
  /** Why a request that holds no text was refused. */
  refusal?: string;
  /** The id of the draft or the thread that takes the focus when it is next drawn. */
  focusOn?: string;

  readonly drafts = new StoredItems<Draft>("draft", () => this.notify());
  readonly outbox = new StoredItems<Unsent>("outbox", () => this.notify());
  readonly overall = new StoredItems<Item & { text: string }>("overall", () => this.notify());
  /** Half-typed chat questions. The id is a file's path, or empty for the whole review. */
  readonly questions = new StoredItems<Item & { text: string }>("question", () => this.notify());
  readonly #stored = [this.drafts, this.outbox, this.overall, this.questions];

  /** Whether the command that waited for the verdict has stopped the server, with one or without. */
  get hasEnded(): boolean {
    return Boolean(this.state?.isDelivered || this.state?.whyOver);
  }

  /** Whether the browser has refused to keep some of what was typed. */
  get isAtRisk(): boolean {
    return [...this.#stored, this.backend].some((each) => each?.isAtRisk);
  }

  /** Takes the server's state, unless a newer one has come first. */
  receive(state: CommentsState | undefined): void {
    const known = this.state;
    if (!state || state.version <= (known?.version ?? 0)) return;
    this.state = state;
    if (known) this.notify();
    else for (const items of this.#stored) items.open(state.fileKey);
  }
}

export const store: Store = new Store();

/** Renders a component again whenever the store changes. */
export function useStore(): Store {
  return useWatched(store);
}
