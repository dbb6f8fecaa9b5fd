import { expect, test } from "vitest";
import { z } from "zod";
import { checkAnswer, toStrictJson } from "./answer-schema.ts";

test("an optional property is required but may be null, and comes back absent", () => {
  const schema = z.object({ items: z.array(z.object({ type: z.string().max(9).optional() })) });
  const text = { type: "string", description: "At most 9 characters." };
  const strict = (name, property) => ({
    type: "object",
    properties: { [name]: property },
    required: [name],
    additionalProperties: false,
  });
  expect(JSON.parse(toStrictJson(schema))).toEqual(
    strict("items", { type: "array", items: strict("type", { anyOf: [text, { type: "null" }] }) }),
  );
  expect(checkAnswer(schema, { items: [{ type: null }] }).data).toStrictEqual({ items: [{}] });
  expect(checkAnswer(schema, { items: null }).success).toBe(false);
});
