import { z } from "zod";
import { maxCommentLength } from "./limits.ts";
import { anchorSchema } from "./review-file.ts";

/** The sender makes up each new id, so that sending an operation twice adds nothing twice. */
export const idSchema = z.string().regex(/^[\w-]{4,40}$/);
export const textSchema = z
  .string()
  .max(maxCommentLength, `A comment can have at most ${maxCommentLength} characters.`);
const suggestion = z.array(
  z.string().regex(/^[^\r\n\0]*$/, "A suggested line cannot hold a line break."),
);

/** A change to a review's threads. `edit` and `delete` take the id of a thread or of a reply. */
export const operationSchema = z.discriminatedUnion("type", [
  z.object({
    type: z.literal("add"),
    id: idSchema,
    anchor: anchorSchema,
    text: textSchema,
    suggestion: suggestion.optional(),
  }),
  z.object({ type: z.literal("reply"), id: idSchema, thread: z.string(), text: textSchema }),
  z.object({
    type: z.literal("edit"),
    id: z.string(),
    text: textSchema,
    suggestion: suggestion.optional(),
  }),
  z.object({ type: z.literal("delete"), id: z.string() }),
  z.object({ type: z.literal("resolve"), id: z.string(), resolved: z.boolean() }),
]);

export type Operation = z.infer<typeof operationSchema>;
