import { resolve } from "node:path";
import {
  addVerdict,
  applyOperation,
  type Feedback,
  feedbackOf,
  type LinesLocation,
  locate,
  pin,
  Refused,
  type ReviewFile,
  readReview,
  type Subject,
  shownText,
  threadOf,
  toReviewedLines,
  updateReview,
  type Verdict,
} from "@plandiff/comments";
import type { Plan } from "@plandiff/plan";
import { headCommit, userName } from "@plandiff/repo";
import { createQueue } from "@plandiff/system";
import { createFeed, type Feed } from "../feed.ts";
import { hashOf } from "../hash.ts";
import { watchFile } from "../watch-file.ts";
import { PastRevisions } from "./past-revisions.ts";
import type { CommentRequest, CommentsState, SinceReview, VerdictRequest } from "./protocol.ts";

/** One revision of a plan or a change. */
export interface Revision {
  id: string;
  text(): string;
  /** Absent for a change. */
  plan?: Plan;
  /** The text that the page shows instead, while this one has errors. */
  shown?: string;
  subject: Subject;
  cannotApprove?: string;
  /** The commit that it starts from, if that is not the one checked out. */
  base?: string | null;
  planUpdate?: PlanUpdate;
}

/** How to write a change into its plan and approve that text, or why it cannot be done. */
export type PlanUpdate =
  | { refusal: string }
  | {
      effects: string[];
      /** Does it and then calls `finish`. If either fails, nothing is left written. */
      write(
        verdict: Pick<Verdict, "id" | "author" | "comment">,
        finish: () => Promise<void>,
      ): Promise<void>;
    };

/** What the comments are about, and where they are kept. */
export interface Reviewed {
  file: string;
  /** A folder of its repository. */
  folder: string;
  /** The revision that the page shows. */
  current(): Revision;
  /** Reads the plan or the change again, and tells the page. */
  refresh(): Promise<void>;
  /** Rejects if the file must not be written for now. The page keeps a comment, and tries again. */
  assertWritable?(): Promise<void>;
  /** What differs from a text that was reviewed on a commit. */
  compareWith(reviewedText: string, base: string | null): Promise<SinceReview>;
  /** Writes a suggestion into the plan. */
  accept?(location: LinesLocation, lines: string[], quote: readonly string[]): Promise<void>;
}

/** How long one report of typing keeps a wait going. A page repeats it sooner than this. */
const typingMs = 5000;

type State = Omit<CommentsState, "version">;

/** Keeps a review file and the page in step. The file alone holds the comments. */
export class LiveComments {
  readonly feed: Feed<State>;
  readonly past: PastRevisions;
  #typing?: NodeJS.Timeout;
  #review: ReviewFile;
  #error?: string;
  /** Set while a command waits. `past` is a verdict that it has had, and `given` the page's answer. */
  #wait?: { past?: string; given?: string };
  #whyOver?: string;
  #found?: { key: string; feedback: Feedback };
  readonly #enqueue = createQueue();
  readonly #enqueuePublishing = createQueue();

  private constructor(
    private readonly reviewed: Reviewed,
    private readonly author: string,
  ) {
    this.#review = { schemaVersion: 1, threads: [], verdicts: [] };
    this.past = new PastRevisions(reviewed);
    this.feed = createFeed(this.#describe(reviewed.current(), { threads: [], verdicts: [] }));
  }

  static async open(reviewed: Reviewed): Promise<LiveComments> {
    const comments = new LiveComments(reviewed, await userName(reviewed.folder));
    await comments.#reload();
    return comments;
  }

  /** Follows what other processes write to the file, until the signal aborts. */
  async follow(signal: AbortSignal): Promise<void> {
    await watchFile(this.reviewed.file, signal, () => this.#reload());
    // A write that has begun is finished, and whatever came last is read.
    await this.#reload();
  }

  #reload(): Promise<void> {
    return this.#enqueue(async () => {
      try {
        [this.#review, this.#error] = [await readReview(this.reviewed.file), undefined];
      } catch (error) {
        this.#error = (error as Error).message;
      }
      await this.publish();
    });
  }

  /** Tells the page that its verdict will end the review. The verdict with the id `past` does not. */
  awaitVerdict(past?: string): Promise<void> {
    this.#wait = { past: past ?? this.#answeredRequest() };
    return this.publish();
  }

  /** A request for changes that the author has replied to has had its turn, even if the text is the same. */
  #answeredRequest(): string | undefined {
    const { verdict } = this.feed.current();
    if (verdict?.verdict !== "changes-requested") return undefined;
    const isAnswered = this.#review.threads
      .flatMap(({ replies }) => replies)
      .some(({ role, time }) => role === "author" && Date.parse(time) > Date.parse(verdict.time));
    return isAnswered ? verdict.id : undefined;
  }

  /** Tells the page why nobody waits for a verdict any more, and takes none from now on. */
  end(reason: string): Promise<void> {
    return this.#enqueue(() => {
      this.#whyOver = reason;
      return this.publish();
    });
  }

  /** For a short while, only a verdict that is given in the page ends the wait. */
  noteTyping(): void {
    if (this.feed.current().isDelivered) return;
    clearTimeout(this.#typing);
    this.#typing = setTimeout(() => {
      this.#typing = undefined;
      void this.publish();
    }, typingMs).unref();
  }

  /** Tells the page where the threads are now, and how the verdicts stand. */
  publish(): Promise<void> {
    // Not in the queue, which passes over a revision that is soon replaced.
    const remembered = this.past.remember(this.reviewed.current());
    return this.#enqueuePublishing(async () => {
      await remembered;
      const current = this.reviewed.current();
      this.feed.publish(this.#describe(current, await this.#feedbackOn(current)));
    });
  }

  apply({ seen, ...operation }: CommentRequest): Promise<void> {
    const { subject } = this.reviewed.current();
    const pinned =
      operation.type === "add"
        ? { ...operation, anchor: pin(operation.anchor, subject, seen) }
        : operation;
    return this.#update((review) => applyOperation(review, pinned, { author: this.author }));
  }

  async decide({ revision, updatesPlan, ...given }: VerdictRequest): Promise<void> {
    await this.reviewed.refresh();
    const current = this.reviewed.current();
    const base = current.base === undefined ? await headCommit(this.reviewed.folder) : current.base;
    const isRecorded = ({ verdicts }: ReviewFile): boolean =>
      verdicts.some(({ id }) => id === given.id);
    const record = (): Promise<void> =>
      this.#write((review) => {
        if (isRecorded(review)) return;
        const text = toReviewedLines(current.text());
        const shown = current.shown === undefined ? undefined : toReviewedLines(current.shown);
        addVerdict(review, { ...given, author: this.author, base, text, shown });
        if (this.#wait) this.#wait.given = given.id;
      });
    await this.#enqueue(async () => {
      if (isRecorded(await readReview(this.reviewed.file))) return record();
      if (this.#whyOver) throw new Refused(`This review has ended. ${this.#whyOver}`);
      if (current.id !== revision) {
        throw new Refused(
          "It changed before your click, so nothing was recorded. The page now shows the new revision.",
        );
      }
      if (given.verdict === "approved" && current.cannotApprove)
        throw new Refused(current.cannotApprove);
      if (!updatesPlan) return record();
      const update = given.verdict === "approved" ? current.planUpdate : undefined;
      if (!update) throw new Refused("There is no update of a plan to approve.");
      if ("refusal" in update) throw new Refused(update.refusal);
      // The verdict may end the review, so the page gets the updated plan first.
      await update.write({ id: given.id, comment: given.comment, author: this.author }, () =>
        this.reviewed.refresh().then(record),
      );
    });
  }

  /** The plan is written first, so a failure in between leaves the suggestion on record. */
  accept(id: string): Promise<void> {
    return this.#enqueue(async () => {
      const { reviewed } = this;
      const { anchor, suggestion, accepted } = threadOf(await readReview(reviewed.file), id);
      if (accepted) return;
      if (!suggestion || !reviewed.accept)
        throw new Refused("There is no suggestion for a plan here.");
      await reviewed.refresh();
      const location = locate(anchor, reviewed.current().subject);
      if (location.type !== "lines") throw new Refused("The lines of this suggestion are gone.");
      await reviewed.accept(location, suggestion, anchor.type === "lines" ? anchor.quote : []);
      await reviewed.refresh();
      await this.#write((review) =>
        Object.assign(threadOf(review, id), { accepted: true, resolved: true }),
      );
    });
  }

  /** What differs from the text of the last review, if there is one. */
  async sinceReview(): Promise<SinceReview | undefined> {
    const { lastReview } = this.feed.current();
    const last = this.#review.verdicts.find(({ id }) => id === lastReview?.id);
    return last && this.reviewed.compareWith(shownText(last), last.base);
  }

  #update(change: (review: ReviewFile) => void): Promise<void> {
    return this.#enqueue(() => this.#write(change));
  }

  async #write(change: (review: ReviewFile) => void): Promise<void> {
    await this.reviewed.assertWritable?.();
    [this.#review, this.#error] = [await updateReview(this.reviewed.file, change), undefined];
    await this.publish();
  }

  /** Finding every quote is the costly part, so it is done only when something has changed. */
  async #feedbackOn(current: Revision): Promise<Feedback> {
    const { threads, verdicts } = this.#review;
    const key = JSON.stringify([current.id, threads, verdicts.map(({ id }) => id)]);
    if (this.#found?.key !== key)
      this.#found = { key, feedback: await feedbackOf(this.#review, current) };
    return this.#found.feedback;
  }

  #describe(current: Revision, feedback: Feedback): State {
    const { file, accept } = this.reviewed;
    const { verdicts } = feedback;
    const { planUpdate } = current;
    return {
      file,
      fileKey: hashOf(resolve(file)).slice(0, 16),
      isAwaited: this.#wait !== undefined,
      isDelivered: this.#isDelivered(feedback),
      whyOver: this.#whyOver,
      author: this.author,
      revision: current.id,
      canAccept: accept !== undefined,
      ...feedback,
      lastReview: verdicts.find(({ author }) => author === this.author),
      error: this.#error,
      cannotApprove: current.cannotApprove,
      planUpdate:
        planUpdate && "effects" in planUpdate ? { effects: planUpdate.effects } : planUpdate,
    };
  }

  /** The page's own verdict ends the wait even if another's request blocks it: nobody else is there. */
  #isDelivered({ verdict, verdicts }: Feedback): boolean {
    if (!this.#wait) return false;
    const { past, given } = this.#wait;
    if (verdict?.isCurrent && verdict.id !== past && !this.#typing) return true;
    return verdicts.some(({ id, isCurrent }) => id === given && isCurrent);
  }
}
