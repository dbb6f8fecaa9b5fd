import { type AgentSetup, openNotes } from "@plandiff/agent";
import { assertOwnsReviewFile } from "@plandiff/comments";
import { reviewFileOf, type Snapshot } from "@plandiff/core";
import { planStylesheet } from "@plandiff/html";
import { createQueue, errorReason, UsageError } from "@plandiff/system";
import { Hono } from "hono";
import { Chat } from "../chat/chat.ts";
import { chatRoutes } from "../chat/routes.ts";
import pageScript from "../client/change/main.tsx?minified";
import pageStyles from "../client/change/page.css?minified";
import { LiveComments } from "../comments/live-comments.ts";
import { every, localIntervalMs } from "../every.ts";
import { createFeed, sendFeed } from "../feed.ts";
import { hashOf } from "../hash.ts";
import type { Review } from "../server/app.ts";
import { requestedExpansion } from "../server/expansion.ts";
import { reviewedChange } from "./change-comments.ts";
import { defaultCommentsFile } from "./comments-file.ts";
import { fileMarkup } from "./file-markup.ts";
import { FileTexts, type ReadSide } from "./file-texts.ts";
import { FollowedChange, type Refresh } from "./follow-change.ts";
import { type BesidePlan, followWork } from "./follow-work.ts";
import { openSnapshotStore, type SnapshotStore } from "./snapshot-file.ts";
import { withNotes } from "./views.ts";

/** What to review, and where its notes come from. */
export interface ChangeReviewOptions extends AgentSetup {
  /** Captures the change, leaving out the review's own files, and lets `use` read its files. */
  capture(
    omit: string[],
    signal: AbortSignal,
    use: (snapshot: Snapshot, read: ReadSide) => Promise<void>,
  ): Promise<Refresh>;
  /** A remote change is refreshed less often. */
  isRemote: boolean;
  /** Where the commits of a remote change are kept. */
  cacheDir?: string;
  /** How often files and refs are checked. */
  pollMs?: number;
  /** Where to keep the snapshot. */
  output?: string;
  /** Where to keep the comments. By default, in the user's data folder. */
  comments?: string;
  /** The file that a patch is read from, which tells its review from others. */
  patchFile?: string;
  /** The plan to show the change beside. */
  plan?: BesidePlan;
  /** Whether a command waits for the verdict. */
  isAwaited?: boolean;
  /** Called with the file of a review that is over, as this one takes its place. */
  onFinished?(file: string): void;
}

/** The first capture failed, or a verdict is awaited on an empty change. */
export class NothingToReview extends Error {}

const remoteIntervalMs = 30_000;

/** Starts following a change, until the signal aborts. */
export async function reviewChange(
  options: ChangeReviewOptions,
  signal: AbortSignal,
): Promise<Review> {
  const store = await openSnapshotStore(options.output);
  try {
    const review = await start(options, store, signal);
    return { ...review, done: review.done.finally(store.close) };
  } catch (error) {
    await store.close();
    throw error;
  }
}

async function start(
  options: ChangeReviewOptions,
  store: SnapshotStore,
  signal: AbortSignal,
): Promise<Review> {
  const { isRemote, agent, plan, pollMs = localIntervalMs } = options;
  if (plan) await assertOwnsReviewFile(plan.path);
  const texts = new FileTexts();
  const besidePlan = plan && followWork(plan);
  const capture = async (isForced = false): Promise<Refresh> => {
    const outputs = [
      store.output,
      ...options.outputs,
      ...(options.comments ? [options.comments] : []),
      ...(plan ? [plan.path, reviewFileOf(plan.path)] : []),
    ];
    const captured = await options.capture(outputs, signal, (snapshot, read) =>
      texts.update(snapshot, read),
    );
    if (!besidePlan || "failure" in captured) return captured;
    return { ...captured, work: await besidePlan(captured.snapshot, isForced) };
  };
  const first = await capture();
  if ("failure" in first) throw new NothingToReview(first.failure);
  if (options.isAwaited && first.snapshot.files.length === 0)
    throw new NothingToReview("there is no change, so there is no verdict to wait for");

  const file = options.comments ?? (await defaultCommentsFile(first.snapshot, options));

  let publish = (): void => {};
  const onChange = (): void => publish();
  const notes = await openNotes({ ...options, onChange, signal });
  // Fail now if the snapshot cannot be saved, before an agent is paid for any notes.
  await store.write(withNotes(first.snapshot, notes.current(), options)).catch((error) => {
    throw new UsageError(`cannot write the snapshot: ${errorReason(error)}`);
  });
  const change = new FollowedChange(first, store, notes, options);
  await change.save();
  const update = createFeed(change.state());
  const chat = new Chat({
    agent,
    signal,
    onChange,
    subject: () => ({ snapshot: change.served(), error: update.current().trouble }),
  });
  const enqueue = createQueue();
  const refresh = (isForced = false): Promise<void> =>
    enqueue(async () => {
      change.update(await capture(isForced).catch((error: Error) => ({ failure: error.message })));
      await change.save();
      publish();
    });
  const comments = await LiveComments.open(
    reviewedChange(
      file,
      () => change.now(),
      () => refresh(true),
      { cacheDir: options.cacheDir, omit: [file, store.output, ...options.outputs] },
    ),
  );
  publish = () => {
    update.publish(change.state());
    void comments.publish();
    chat.refresh();
  };

  // The page saves the reader's choice of view under this key, so it must not change with edits.
  const revision = hashOf(first.snapshot.target.kind, first.snapshot.repository?.root).slice(0, 16);
  const routes = new Hono()
    .use(async (_, next) => {
      await change.checkFile();
      publish();
      await next();
    })
    .get("/state", (context) => sendFeed(context, update))
    .get("/snapshot", (context) => context.json(change.served()))
    .get("/files/:id", (context) => {
      const listed = change.view().files.get(context.req.param("id"));
      if (!listed) return context.json({ error: "That file is not part of the change." }, 404);
      return context.json(fileMarkup(listed, revision, texts, requestedExpansion(context)));
    })
    .route("/chat", chatRoutes(chat));

  const loops = Promise.allSettled([
    every(isRemote ? remoteIntervalMs : pollMs, signal, refresh),
    comments.follow(signal),
    every(pollMs, signal, async () => {
      await notes.reload();
      await change.save();
      publish();
    }),
  ]);
  const done = loops.then(async () => {
    await Promise.all([notes.settled(), chat.settled()]);
    // Try once more to save notes that were waiting for an invalid summaries file to be fixed.
    await notes.reload();
    await change.save();
  });
  return {
    script: pageScript,
    styles: planStylesheet + pageStyles,
    feeds: { update, chat: chat.feed },
    comments,
    routes,
    done,
  };
}
