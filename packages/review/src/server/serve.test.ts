import { once } from "node:events";
import { request } from "node:http";
import { createServer } from "node:net";
import { Hono } from "hono";
import { expect, onTestFinished, test } from "vitest";
import { createFeed } from "../feed.ts";
import { serve } from "./serve.ts";

async function freePort() {
  const probe = createServer();
  await once(probe.listen(0, "127.0.0.1"), "listening");
  const { port } = probe.address();
  await once(probe.close(), "close");
  return port;
}

/** Serves a review that `finish` opens only once the server has taken a request. */
async function requestEarly(finish) {
  const port = await freePort();
  const stop = new AbortController();
  let reply: Promise<unknown>;
  const served = serve({
    ...{ port, name: "early", signal: stop.signal, onListening() {} },
    async open(signal) {
      const early = request({ host: "127.0.0.1", port, headers: { Expect: "100-continue" } });
      reply = once(early, "response").then(([response]) => response.resume().statusCode);
      reply.catch(() => {});
      await once(early.end(), "continue");
      return finish(signal);
    },
  });
  const ended = served.catch((error) => error);
  onTestFinished(async () => {
    stop.abort();
    await ended;
  });
  await expect.poll(() => reply !== undefined).toBe(true);
  return { reply, ended };
}

test("a request that comes while the review is starting is answered once it has started", async () => {
  const { reply } = await requestEarly((signal) => ({
    ...{ script: "", styles: "", feeds: {}, routes: new Hono() },
    comments: { feed: createFeed({}) },
    done: once(signal, "abort"),
  }));
  expect(await reply).toBe(401);
});

test("it is not left waiting if the review cannot start", async () => {
  const { reply, ended } = await requestEarly(() => Promise.reject(new Error("no plan")));
  await expect(reply).rejects.toThrow("socket hang up");
  expect(await ended).toMatchObject({ message: "no plan" });
});
