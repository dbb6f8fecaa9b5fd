import { Hono } from "hono";
import { bodyLimit } from "hono/body-limit";
import { HTTPException } from "hono/http-exception";
import { secureHeaders } from "hono/secure-headers";
import { streamSSE } from "hono/streaming";
import type { LiveComments } from "../comments/live-comments.ts";
import { commentRoutes } from "../comments/routes.ts";
import type { Feed } from "../feed.ts";
import { guard } from "./guard.ts";

/** A plan or a change that is being followed. */
export interface Review {
  script: string;
  styles: string;
  /** The values that the page follows, by the name of their server-sent event. */
  feeds: Record<string, Feed<object>>;
  comments: LiveComments;
  /** The routes under `/api`. */
  routes: Hono;
  /** Resolves once the review's signal has aborted and it has cleaned up. */
  done: Promise<void>;
}

const maxRequestBytes = 64 * 1024;
/** A comment comes with the lines that it quotes. */
const maxCommentBytes = 1024 * 1024;
/** A page that hears nothing for a few of these knows that the server is suspended. */
const heartbeatMs = 2000;
const self = ["'self'"];
const none = ["'none'"];

/** The routes of a review, behind its guard. A request cannot name a file that the review does not. */
export function createApp(
  { script, styles, feeds, comments, routes }: Review,
  token: string,
): Hono {
  const app = new Hono();
  app.use(
    secureHeaders({
      strictTransportSecurity: false,
      contentSecurityPolicy: {
        defaultSrc: none,
        scriptSrc: self,
        styleSrc: self,
        connectSrc: self,
        imgSrc: ["data:"],
        baseUri: none,
        formAction: none,
        frameAncestors: none,
      },
    }),
    async (context, next) => {
      context.header("Cache-Control", "no-store");
      await next();
    },
    guard(token),
    (context, next) =>
      bodyLimit({
        maxSize: context.req.path.startsWith("/api/comments") ? maxCommentBytes : maxRequestBytes,
        onError: () => context.json({ error: "The request is too large." }, 413),
      })(context, next),
  );

  app.get("/", (context) => context.html(shell(token, comments.feed.current().fileKey)));
  app.get("/page.js", (context) =>
    context.body(script, 200, { "Content-Type": "text/javascript; charset=utf-8" }),
  );
  app.get("/page.css", (context) =>
    context.body(styles, 200, { "Content-Type": "text/css; charset=utf-8" }),
  );
  app.get("/api/events", (context) =>
    streamSSE(context, async (stream) => {
      const stops = Object.entries({ ...feeds, comments: comments.feed }).map(([event, feed]) =>
        feed.listen(
          (version) => void stream.writeSSE({ event, data: JSON.stringify({ version }) }),
        ),
      );
      const heartbeat = setInterval(
        () => stream.writeSSE({ event: "alive", data: "{}" }),
        heartbeatMs,
      );
      const aborted = new Promise<void>((resolve) => stream.onAbort(resolve));
      await stream.write("retry: 1500\n\n");
      await aborted;
      clearInterval(heartbeat);
      for (const stop of stops) stop();
    }),
  );
  app.route("/api/comments", commentRoutes(comments));
  app.route("/api", routes);
  app.notFound((context) => context.json({ error: "There is no such route." }, 404));
  app.onError((error, context) =>
    context.json({ error: error.message }, error instanceof HTTPException ? error.status : 500),
  );
  return app;
}

/** The browser keeps the reader's place by `review`, as it does drafts. */
function shell(token: string, review: string): string {
  return [
    "<!doctype html>",
    '<html lang="en">',
    '<head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">',
    '<title>plandiff</title><link rel="icon" href="data:,">',
    `<link rel="stylesheet" href="/page.css?token=${token}"><script defer src="/page.js?token=${token}"></script></head>`,
    `<body class="live" data-review="${review}"><noscript>Live review needs JavaScript.</noscript></body>`,
    "</html>\n",
  ].join("\n");
}
