import type { ReviewFile, Subject, Thread, Verdict, VerdictSummary } from "@plandiff/comments";
import {
  addVerdict,
  applyOperation,
  latestVerdicts,
  locate,
  mergeReviews,
  pin,
  Refused,
} from "@plandiff/comments/viewer";
import type { CommentRequest, CommentsState, VerdictRequest } from "../../comments/protocol.ts";
import type { MailedData, MailedLine } from "../../mailed/mailed-data.ts";
import { type Backend, type Item, StoredItems } from "../comments/index.ts";
import { Refusal } from "../connection.ts";
import { download } from "./download.ts";

/** The author of the reviewer's comments as they are stored, since the name is asked for last. */
const unsigned = "";

/**
 * A review that lives in the browser: what the page was built with, and the reviewer's work on top.
 * Only that work is downloaded, so that a merge brings back nothing that was deleted meanwhile.
 */
export class MailedReview implements Backend {
  readonly #publish = (): void => this.show(this.#state());
  /** Each thread that the reviewer has begun or changed. */
  readonly #threads = new StoredItems<Item & { thread: Thread }>("mailed-thread", this.#publish);
  readonly #verdicts = new StoredItems<Item & { given: Verdict }>("mailed-verdict", this.#publish);
  /** The reviewer's `name`, and the work as it was last `downloaded`. */
  readonly #notes = new StoredItems<Item & { text: string }>("mailed-note", this.#publish);
  readonly #subject: Subject;
  #version = 0;

  constructor(
    private readonly data: MailedData,
    private readonly show: (state: CommentsState) => void,
  ) {
    const diffs = data.subject.diffs.map((diff) => ({
      ...diff,
      lines: () => diff.lines,
      hunkOf: ({ hunk = 0 }: MailedLine) => hunk,
    }));
    this.#subject = { ...data.subject, diffs };
  }

  /** Takes up the work that the browser has kept, and shows the first state. */
  open(): void {
    for (const items of [this.#threads, this.#notes, this.#verdicts]) items.open(this.data.key);
  }

  readonly signature = {
    get: (): string => this.#note("name"),
    set: (text: string): void => this.#notes.put({ id: "name", text }),
  };

  /** The name of the download. It is not that of the plan's review file, which it must not replace. */
  get file(): string {
    const who = this.#name.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, "-");
    return `${this.data.name.replace(/\.mdx?$/i, "")}.review-by-${who}.json`;
  }

  get progress(): "untouched" | "unsent" | "downloaded" {
    if (this.#threads.all.length + this.#verdicts.all.length === 0) return "untouched";
    return JSON.stringify(this.#work()) === this.#note("downloaded") ? "downloaded" : "unsent";
  }

  get isAtRisk(): boolean {
    return this.progress === "unsent" && this.#threads.isAtRisk;
  }

  async apply({ seen, ...operation }: CommentRequest): Promise<undefined> {
    const isBuiltIn = this.data.threads.some((thread) =>
      [thread, ...thread.replies].some(({ id }) => id === operation.id),
    );
    if (operation.type === "delete" && isBuiltIn)
      throw new Refusal("The author has this comment already, so this page cannot delete it.");
    if (operation.type === "add") operation.anchor = pin(operation.anchor, this.#subject, seen);

    this.#threads.reload();
    const review = reviewOf(this.#allThreads());
    const before = new Map(review.threads.map((thread) => [thread.id, JSON.stringify(thread)]));
    try {
      applyOperation(review, operation, { author: unsigned });
    } catch (error) {
      throw error instanceof Refused ? new Refusal(error.message) : error;
    }
    for (const thread of review.threads) {
      if (before.get(thread.id) !== JSON.stringify(thread))
        this.#threads.put({ id: thread.id, thread });
      before.delete(thread.id);
    }
    for (const deleted of before.keys()) this.#threads.remove(deleted);
  }

  async decide({ id, verdict, comment, dismisses }: VerdictRequest): Promise<undefined> {
    const author = this.#name;
    if (author === "") throw new Refusal("Give your name first.");
    const review = reviewOf([], this.#allVerdicts());
    const { base } = this.data.reviewed;
    addVerdict(review, { id, verdict, author, base, comment, dismisses, text: [] });
    this.#verdicts.put({ id, given: review.verdicts.at(-1) as Verdict });

    const work = this.#work();
    const verdicts = work.verdicts.map((each) => ({ ...each, ...this.data.reviewed }));
    download(this.file, { ...work, verdicts });
    this.#notes.put({ id: "downloaded", text: JSON.stringify(work) });
  }

  async accept(): Promise<never> {
    throw new Refusal("This page cannot change the plan.");
  }

  get #name(): string {
    return this.#note("name").trim();
  }

  #note(wanted: "name" | "downloaded"): string {
    return this.#notes.all.find(({ id }) => id === wanted)?.text ?? "";
  }

  /** A verdict under another name, such as a mistyped one, is not this reviewer's. */
  #work(): ReviewFile {
    return reviewOf(
      this.#threads.all.map(({ thread }) => signed(thread, this.#name)),
      this.#verdicts.all.map(({ given }) => given).filter(({ author }) => author === this.#name),
    );
  }

  /** The page may have been built again, with more replies, since the reviewer's copy was made. */
  #allThreads(): Thread[] {
    const own = this.#threads.all.map(({ thread }) => thread);
    return structuredClone(mergeReviews(reviewOf(this.data.threads), reviewOf(own)).threads);
  }

  #allVerdicts(): Verdict[] {
    return mergeReviews(reviewOf([], this.data.verdicts), reviewOf([], this.#work().verdicts))
      .verdicts;
  }

  #state(): CommentsState {
    const { key, standing, cannotApprove } = this.data;
    const author = this.#name || "You";
    const verdicts = latestVerdicts(this.#allVerdicts()).map(
      ({ verdict, dismissedBy }): VerdictSummary => ({
        ...(standing.find(({ id }) => id === verdict.id) ?? {
          ...verdict,
          isCurrent: true,
          isSameText: true,
        }),
        dismissedBy,
      }),
    );
    return {
      version: ++this.#version,
      file: this.file,
      fileKey: key,
      revision: key,
      author,
      threads: this.#allThreads().map((thread) => ({
        ...signed(thread, author),
        location: locate(thread.anchor, this.#subject),
      })),
      verdicts,
      cannotApprove,
      canAccept: false,
      isAwaited: false,
      isDelivered: false,
    };
  }
}

function reviewOf(threads: Thread[], verdicts: Verdict[] = []): ReviewFile {
  return { schemaVersion: 1, threads, verdicts };
}

function signed(thread: Thread, name: string): Thread {
  const sign = <Comment extends { author: string }>(comment: Comment): Comment =>
    comment.author === unsigned ? { ...comment, author: name } : comment;
  return { ...sign(thread), replies: thread.replies.map(sign) };
}
