import { createHash } from "node:crypto";
import { type Snapshot, summarize } from "@plandiff/core";
import type { Change } from "./change.ts";
import { describeFiles } from "./snapshot-files.ts";

/** The SHA-256 of some content, in hex. */
export function sha256(content: string | Buffer): string {
  return createHash("sha256").update(content).digest("hex");
}

/** Describes a change as plain JSON. */
export function createSnapshot({ target, repository, links, patch }: Change): Snapshot {
  const files = describeFiles(patch);
  return {
    schemaVersion: 1,
    // The summary and the files are derived from the patch, so they need not be hashed.
    contentHash: sha256(JSON.stringify([target, repository, links, sha256(patch)])),
    generatedAt: new Date().toISOString(),
    target,
    ...(repository && { repository }),
    links,
    summary: summarize(files),
    files,
  };
}
