import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { createServer, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { getRequestListener } from "@hono/node-server";
import { errorReason, isDenied, UsageError } from "@plandiff/system";
import type { CommentsState } from "../comments/protocol.ts";
import { every } from "../every.ts";
import { hashOf } from "../hash.ts";
import { createApp, type Review } from "./app.ts";

/** How to serve a review. */
export interface ServeOptions {
  /** With 0, any free port is used. */
  port?: number;
  /** Names what is reviewed. Without `port`, the same name gets the same port whenever that is free. */
  name: string;
  /** Ends the review as soon as a verdict settles the revision at hand, or the reviewer gives one. */
  untilVerdict?: boolean;
  /** The id of a verdict that has been dealt with, and so does not end it. */
  pastVerdict?: string;
  /** Is asked again and again. Once it gives a reason, the review ends, and its page shows that. */
  whyOver?(): Promise<string | undefined>;
  signal: AbortSignal;
  /** Starts the review, which runs until the signal that it is given aborts. */
  open(signal: AbortSignal): Promise<Review>;
  onListening(url: string): void;
}

/** Time for the page to learn that the review has ended. */
const farewellMs = 500;
const askEveryMs = 250;

/** Serves a review on the loopback address until it ends, cleans up, and gives its last comments. */
export async function serve(options: ServeOptions): Promise<CommentsState> {
  const token = randomBytes(24).toString("base64url");
  const ending = new AbortController();
  let start: (review: Review) => void = () => {};
  // A request that comes while the review is starting waits for it.
  const app = new Promise<Review>((resolve) => (start = resolve)).then((review) =>
    createApp(review, token),
  );
  const server = createServer(
    getRequestListener(async (request, env) => (await app).fetch(request, env)),
  );
  // Listen first, so that no agent starts for a review that cannot be served.
  await listen(server, options);
  try {
    const signal = AbortSignal.any([options.signal, ending.signal]);
    const review = await options.open(signal);
    const { feed } = review.comments;
    let decided: CommentsState | undefined;
    const isOver = (): boolean => {
      const state = feed.current();
      if (state.isDelivered || state.whyOver) decided ??= state;
      return decided !== undefined;
    };
    if (options.untilVerdict) await review.comments.awaitVerdict(options.pastVerdict);
    start(review);
    if (isOver()) ending.abort();
    else
      options.onListening(
        `http://127.0.0.1:${(server.address() as AddressInfo).port}/?token=${token}`,
      );
    feed.listen(() => isOver() && sleep(farewellMs).then(() => ending.abort()));
    const ask = async (): Promise<void> => {
      const reason = await options.whyOver?.();
      if (reason && !isOver()) await review.comments.end(reason);
    };
    await Promise.all([review.done, options.whyOver && every(askEveryMs, signal, ask)]);
    return decided ?? feed.current();
  } finally {
    ending.abort();
    server.close().closeAllConnections();
  }
}

/** A browser keeps unsent comments by port, so the next run of a review should get this run's. */
async function listen(server: Server, { port, name }: ServeOptions): Promise<void> {
  const tryPort = (number: number): Promise<unknown> =>
    once(server.listen(number, "127.0.0.1"), "listening");
  const usualPort = 20_000 + (Number.parseInt(hashOf(name).slice(0, 8), 16) % 10_000);
  const listening = port === undefined ? tryPort(usualPort).catch(() => tryPort(0)) : tryPort(port);
  await listening.catch((error: NodeJS.ErrnoException) => {
    // A low port is denied outside a sandbox too.
    if (isDenied(error) && (!port || port >= 1024))
      throw new UsageError(
        `cannot serve the review on 127.0.0.1: ${errorReason(error)}. A sandbox that denies sockets does this, so run this command outside the sandbox.`,
      );
    const cause = error.code === "EADDRINUSE" ? "it is in use" : errorReason(error);
    throw new UsageError(
      `cannot listen on port ${port ?? 0}: ${cause}. Leave out --port to take a free one.`,
    );
  });
}
