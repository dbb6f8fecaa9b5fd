import type { Expansion } from "@plandiff/diff";
import type { Context } from "hono";
import { HTTPException } from "hono/http-exception";

/** Reads `?context=START:END,…`, the runs of the old file to show around a diff's hunks. */
export function requestedExpansion(context: Context): Expansion | undefined {
  const query = context.req.query("context");
  if (!query) return undefined;
  return query.split(",").map((part) => {
    const [, start, end] = /^(\d{1,9}):(\d{1,9})$/.exec(part) ?? [];
    if (!start) throw new HTTPException(400, { message: "`context` must be START:END,…" });
    return [Number(start), Number(end)];
  });
}
