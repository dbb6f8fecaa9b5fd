import { idSchema, operationSchema, Refused, textSchema } from "@plandiff/comments";
import { UsageError } from "@plandiff/system";
import { type Context, Hono } from "hono";
import { z } from "zod";
import { sendFeed } from "../feed.ts";
import type { LiveComments } from "./live-comments.ts";

const commentRequest = z.intersection(
  operationSchema,
  z.object({ seen: z.object({ diff: z.string(), first: z.int() }).optional() }),
);
const verdictRequest = z.object({
  id: idSchema,
  verdict: z.enum(["approved", "changes-requested"]),
  comment: textSchema,
  dismisses: z.array(z.string()).optional(),
  revision: z.string(),
  updatesPlan: z.boolean().optional(),
});

/** The routes under `/api/comments`. */
export function commentRoutes(comments: LiveComments): Hono {
  const respond = async (context: Context, task: () => Promise<void>): Promise<Response> => {
    try {
      await task();
      return context.json(comments.feed.current());
    } catch (error) {
      if (error instanceof z.ZodError)
        return context.json({ error: error.issues[0]?.message }, 400);
      if (!(error instanceof UsageError)) throw error;
      return context.json({ error: error.message }, error instanceof Refused ? 409 : 503);
    }
  };
  const bodyOf = (context: Context): Promise<unknown> => context.req.json().catch(() => undefined);

  return new Hono()
    .get("/", (context) => sendFeed(context, comments.feed))
    .post("/", (context) =>
      respond(context, async () => comments.apply(commentRequest.parse(await bodyOf(context)))),
    )
    .post("/verdict", (context) =>
      respond(context, async () => comments.decide(verdictRequest.parse(await bodyOf(context)))),
    )
    .post("/:id/accept", (context) =>
      respond(context, () => comments.accept(context.req.param("id"))),
    )
    .post("/typing", (context) => {
      comments.noteTyping();
      return context.body(null, 204);
    })
    .get("/changes", async (context) => {
      const { from = "", to = "" } = context.req.query();
      const changes = await comments.past.compare(from, to);
      return changes
        ? context.json(changes)
        : context.json({ error: "It has changed again." }, 409);
    })
    .get("/since", async (context) => {
      const since = await comments.sinceReview();
      return since ? context.json(since) : context.json({ error: "There is no verdict yet." }, 404);
    });
}
