import { Hono } from "hono";
import { z } from "zod";
import { sendFeed } from "../feed.ts";
import type { Question } from "../protocol.ts";
import { type Chat, reject } from "./chat.ts";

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
export function chatRoutes(chat: Chat): Hono {
  return new Hono()
    .get("/", (context) => sendFeed(context, chat.feed))
    .post("/", async (context) => {
      const body = await context.req.json().catch(() => undefined);
      return context.json(chat.ask(readQuestion(body)), 202);
    })
    .delete("/:id", async (context) => context.json(await chat.cancel(context.req.param("id"))));
}

function readQuestion(body: unknown): Question {
  const { data } = questionSchema.safeParse(body);
  if (!data) reject(400, "Send JSON with a `question`, and either a `scope` or a `threadId`.");
  if (data.question === "") reject(400, "The question is empty.");
  if (data.question.length <= maxQuestionLength) return data;
  reject(400, `A question can have at most ${maxQuestionLength} characters.`);
}
