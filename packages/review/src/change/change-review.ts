import { type AgentSetup, openNotes } from "@plandiff/agent";
import { renderChangedFile, stylesheet } from "@plandiff/html";
import { errorReason, temporaryPathFor, UsageError } from "@plandiff/system";
import { Hono } from "hono";
import { createChat } from "../chat/chat.ts";
import pageScript from "../client/change/main.tsx?minified";
import pageStyles from "../client/change/page.css?minified";
import { every, localIntervalMs } from "../every.ts";
import type { FileMarkup } from "../protocol.ts";
import type { Review } from "../server/app.ts";
import { createFeed, sendFeed } from "../server/feed.ts";
import { followChange, type Refresh } from "./follow-change.ts";
import { openSnapshotStore, type SnapshotStore } from "./snapshot-file.ts";
import { hashOf, withNotes } from "./views.ts";

/** What to review, and with whose help. */
export interface ChangeReviewOptions extends AgentSetup {
  /** Captures the change, leaving out the review's own files. */
  capture(omit: string[], signal: AbortSignal): Promise<Refresh>;
  /** A remote is asked less often. */
  isRemote: boolean;
  /** Where to keep the snapshot. */
  output?: string;
}

/** The first capture failed, so there is nothing to show. */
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
  const { isRemote, summaries, agent, isExcluded } = options;
  const capture = async (): Promise<Refresh> => {
    const own = [store.own, ...options.outputs];
    return options.capture([...own, ...(await Promise.all(own.map(temporaryPathFor)))], signal);
  };
  const first = await capture();
  if ("failure" in first) throw new NothingToReview(first.failure);

  let announce = (): void => {};
  const onChange = (): void => announce();
  const notes = await openNotes({ agent, summaries, isExcluded, onChange, signal });
  const settings = {
    agent: agent?.settings.name,
    fast: agent?.settings.fast ?? false,
    accessMode: agent?.accessMode ?? "snapshot-only",
  };
  // Before an agent starts on a review that could never be current.
  await store
    .write(withNotes(first.snapshot, { ...settings, ...notes.current() }, isExcluded))
    .catch((error) => {
      throw new UsageError(`cannot write the snapshot: ${errorReason(error)}`);
    });
  const change = followChange(first, { store, notes, settings, agent, isExcluded });
  await change.save();
  const update = createFeed(change.state());
  const inspect = async (): Promise<void> => {
    await change.inspect();
    announce();
  };
  const chat = createChat({
    agent,
    signal,
    onChange,
    subject: () => ({ snapshot: change.served(), trouble: update.current().trouble }),
  });
  announce = () => {
    update.publish(change.state());
    chat.refresh();
  };

  // The view that a reader picks outlives each edit.
  const revision = hashOf(first.snapshot.target.kind, first.snapshot.repository?.root).slice(0, 16);
  const routes = new Hono()
    .use(async (_, next) => inspect().then(next))
    .get("/state", (context) => sendFeed(context, update))
    .get("/snapshot", (context) => context.json(change.served()))
    .get("/files/:id", (context) => {
      const listed = change.file(context.req.param("id"));
      if (!listed) return context.json({ error: "That file is not part of the change." }, 404);
      const html = renderChangedFile(listed.file, revision, listed.notes?.annotations ?? []);
      return context.json({ key: listed.entry.key, html } satisfies FileMarkup);
    })
    .route("/chat", chat.routes);

  const loops = Promise.allSettled([
    every(isRemote ? remoteIntervalMs : localIntervalMs, signal, async () => {
      change.accept(await capture().catch((error: Error) => ({ failure: error.message })));
      await change.save();
      announce();
    }),
    every(localIntervalMs, signal, async () => {
      await notes.reload();
      await change.save();
      announce();
    }),
  ]);
  const done = loops.then(async () => {
    await Promise.all([notes.settled(), chat.settled()]);
    // A last try for notes that have been waiting for their file to be mended.
    await notes.reload();
    await change.save();
  });
  return {
    script: pageScript,
    styles: stylesheet + pageStyles,
    feeds: { update, chat: chat.feed },
    routes,
    done,
  };
}
