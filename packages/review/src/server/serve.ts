import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { getRequestListener } from "@hono/node-server";
import { errorReason, UsageError } from "@plandiff/system";
import { createApp, type Review } from "./app.ts";

/** How to serve a review. */
export interface ServeOptions {
  /** With 0, any free port is used. */
  port: number;
  signal: AbortSignal;
  /** Starts the review, which runs until the signal that it is given aborts. */
  open(signal: AbortSignal): Promise<Review>;
  onListening(url: string): void;
}

/** Serves a review on the loopback address until the signal aborts, and then cleans up. */
export async function serve({ port, signal, open, onListening }: ServeOptions): Promise<void> {
  // Listen first, so that no agent starts for a review that cannot be served.
  const server = createServer().listen(port, "127.0.0.1");
  await once(server, "listening").catch((error: NodeJS.ErrnoException) => {
    const cause = error.code === "EADDRINUSE" ? "it is in use" : errorReason(error);
    throw new UsageError(
      `cannot listen on port ${port}: ${cause}. Leave out --port to take a free one.`,
    );
  });
  try {
    const review = await open(signal);
    const token = randomBytes(24).toString("base64url");
    const { fetch } = createApp(review, token);
    server.on("request", getRequestListener(fetch));
    onListening(`http://127.0.0.1:${(server.address() as AddressInfo).port}/?token=${token}`);
    await review.done;
  } finally {
    server.close().closeAllConnections();
  }
}
