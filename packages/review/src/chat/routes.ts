import { Hono } from "hono";
import { z } from "zod";
import type { Question, Thread } from "../protocol.ts";
import { type Feed, sendFeed } from "../server/feed.ts";

/** Why a request was rejected. */
export interface HttpError {
  status: 400 | 403 | 404 | 409 | 429;
  error: string;
}

/** What the routes do. */
export interface ChatActions {
  ask(question: Question): Thread | HttpError;
  /** Resolves once the answer has stopped. */
  cancel(threadId: string): Promise<Thread | HttpError>;
}

const maxQuestionLength = 8000;

const question = z.string().trim();
const questionSchema = z.union([
  z.strictObject({ question, threadId: z.string() }),
  z.strictObject({
    question,
    scope: z.union([
      z.object({ type: z.literal("review") }),
      z.object({ type: z.literal("file"), path: z.string() }),
    ]),
  }),
]);

/** The routes under `/api/chat`. */
export function chatRoutes(feed: Feed<object>, { ask, cancel }: ChatActions): Hono {
  return new Hono()
    .get("/", (context) => sendFeed(context, feed))
    .post("/", async (context) => {
      const asked = readQuestion(await context.req.json().catch(() => undefined));
      const result = "error" in asked ? asked : ask(asked);
      return "error" in result
        ? context.json({ error: result.error }, result.status)
        : context.json(result, 202);
    })
    .delete("/:id", async (context) => {
      const result = await cancel(context.req.param("id"));
      return "error" in result
        ? context.json({ error: result.error }, result.status)
        : context.json(result);
    });
}

function readQuestion(body: unknown): Question | HttpError {
  const { data } = questionSchema.safeParse(body);
  const refuse = (error: string): HttpError => ({ status: 400, error });
  if (!data) return refuse("Send JSON with a `question`, and either a `scope` or a `threadId`.");
  if (data.question === "") return refuse("The question is empty.");
  return data.question.length > maxQuestionLength
    ? refuse(`A question can have at most ${maxQuestionLength} characters.`)
    : data;
}
