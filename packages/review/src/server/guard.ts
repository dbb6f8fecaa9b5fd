import { createHash, timingSafeEqual } from "node:crypto";
import type { MiddlewareHandler } from "hono";

// Any port is accepted, because a forwarded port may differ from the server's.
const loopbackHost = /^(?:127\.0\.0\.1|localhost)(?::\d+)?$/i;

/**
 * Accepts requests only from the review's own page. Checking the host stops DNS rebinding, checking
 * the origin stops other pages, and the token stops other users of the machine.
 */
export function guard(token: string): MiddlewareHandler {
  const digest = (text: string): Buffer => createHash("sha256").update(text).digest();
  return async (context, next) => {
    const { host = "", origin, authorization } = context.req.header();
    if (!loopbackHost.test(host)) return context.json({ error: "Unknown host." }, 403);
    if (origin !== undefined && origin !== `http://${host}`) {
      return context.json({ error: "Requests from other pages are refused." }, 403);
    }
    const given = authorization?.replace(/^Bearer /i, "") ?? context.req.query("token") ?? "";
    if (!timingSafeEqual(digest(given), digest(token))) {
      const error = "Open the whole URL that `plandiff review` printed.";
      return context.req.path === "/" ? context.text(error, 401) : context.json({ error }, 401);
    }
    return next();
  };
}
