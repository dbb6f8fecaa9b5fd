import { z } from "zod";

/**
 * Converts a schema to JSON Schema that both providers accept. Codex needs every property to be
 * required and no others allowed, so an optional property becomes a nullable one.
 */
export function toStrictJson(schema: z.ZodType): string {
  const json = z.toJSONSchema(schema, { io: "input", target: "draft-7" });
  return JSON.stringify({ ...json, $schema: undefined }, (_, node) => {
    if (typeof node?.type !== "string") return node;
    const { default: _default, minLength, maxLength, ...rest } = node;
    if (maxLength !== undefined) {
      rest.description = `${rest.description ?? ""} At most ${maxLength} characters.`.trim();
    }
    if (node.type !== "object") return rest;
    const properties = Object.entries(node.properties ?? {}).map(([name, property]) => [
      name,
      node.required?.includes(name) ? property : { anyOf: [property, { type: "null" }] },
    ]);
    return {
      ...rest,
      properties: Object.fromEntries(properties),
      required: properties.map(([name]) => name),
      additionalProperties: false,
    };
  });
}

/** Validates an answer to `toStrictJson(schema)`, in which null may stand for an absent property. */
export function checkAnswer<Value>(
  schema: z.ZodType<Value>,
  answer: unknown,
): z.ZodSafeParseResult<Value> {
  const checked = schema.safeParse(answer);
  if (checked.success) return checked;
  try {
    return schema.safeParse(JSON.parse(JSON.stringify(answer, (_, value) => value ?? undefined)));
  } catch {
    // There is no answer, or it is nested too deeply to serialize.
    return checked;
  }
}
