import type { SnapshotFile } from "@plandiff/core";
import { openChange } from "./capture.ts";
import type { Context } from "./change.ts";
import { describeFiles } from "./snapshot-files.ts";
import type { Target } from "./target.ts";

/** A target's files, to be read and not applied. A failure is thrown, as a `CaptureError`. */
export async function previewChange(target: Target, context: Context): Promise<SnapshotFile[]> {
  const change = await openChange(target, context);
  await change.close();
  return describeFiles(change.patch);
}
