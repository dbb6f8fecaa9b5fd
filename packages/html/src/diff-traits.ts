import { bulkOf } from "@plandiff/core";
import { contentHash } from "@plandiff/plan";
import type { DiffTraits } from "./frame/outline.ts";

/**
 * Works out what the frame needs to know about a diff. `lines` are those of its hunks, each with
 * its marker. `rest` is whatever else a reader looks at, such as a change of mode.
 */
export function diffTraits(path: string, lines: readonly string[], rest: unknown): DiffTraits {
  // Line numbers are left out, so that a diff which only moves stays viewed.
  const fingerprint = contentHash(JSON.stringify([path, lines, rest]));
  return { fingerprint, bulk: bulkOf(path, lines) };
}
