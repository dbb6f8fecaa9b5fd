import { createHash } from "node:crypto";

/** A hash of some values, in hex. */
export function hashOf(...values: unknown[]): string {
  return createHash("sha256").update(JSON.stringify(values)).digest("hex");
}
