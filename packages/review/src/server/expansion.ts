import type { Expansion } from "@plandiff/diff";
import type { Context } from "hono";
import { HTTPException } from "hono/http-exception";

/** Reads `?context=GAP:TOP:BOTTOM,…`, the lines to show from each end of some of a diff's gaps. */
export function requestedExpansion(context: Context): Expansion | undefined {
  const query = context.req.query("context");
  if (!query) return undefined;
  const expansion: Expansion = {};
  for (const part of query.split(",")) {
    const [, gap, top, bottom] = /^(\d{1,9}):(\d{1,9}):(\d{1,9})$/.exec(part) ?? [];
    if (!gap) throw new HTTPException(400, { message: "`context` must be GAP:TOP:BOTTOM,…" });
    expansion[Number(gap)] = [Number(top), Number(bottom)];
  }
  return expansion;
}
