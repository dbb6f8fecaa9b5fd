import { rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { type CaptureOptions, type CaptureResult, captureAndRead } from "../capture.ts";
import type { Target } from "../target.ts";
import { type ChangedFile, recordFile } from "./changed-files.ts";
import { bundleManifest } from "./earlier-bundle.ts";
import { replaceFolder } from "./replace-folder.ts";
import { provenance, type Workspace, withDefaults } from "./workspace.ts";

/** Where a bundle goes, and what it holds. */
export interface BundleOptions extends CaptureOptions {
  /** A new folder, an empty one, or an earlier bundle. */
  out: string;
  /** Also copies the new version of each changed file into `files/`. */
  files?: boolean;
  workspace?: Workspace;
}

/**
 * Captures a change into a folder, atomically. A failed capture still gets a bundle. This rejects,
 * leaving the folder as it was, only if the folder cannot be written, holds other files, or is
 * taken over by a later capture.
 */
export async function captureBundle(
  target: Target,
  options: BundleOptions,
): Promise<CaptureResult> {
  return replaceFolder(options, [target], (staging) =>
    fillBundle(target, { ...options, ...staging }),
  );
}

/** Writes a bundle into a folder that is empty. */
export async function fillBundle(target: Target, options: BundleOptions): Promise<CaptureResult> {
  const { out } = options;
  const copies = options.files ? join(out, "files") : undefined;
  const severity = copies ? "warning" : "info";
  let files: ChangedFile[] = [];
  const result = await captureAndRead(target, options, async ({ snapshot, diagnostics }, read) => {
    for (const file of snapshot.files) files.push(await recordFile(file, read, copies));
    for (const { path, oldMode, newMode } of files) {
      if (oldMode !== "160000" && newMode !== "160000") continue;
      const message = `${path} is a submodule, so there is no hash or copy of it`;
      diagnostics.push({ severity, code: "submodule", message, path });
    }
    if (target.kind !== "patch" || files.length === 0) return;
    const message = "A patch does not hold whole files, so there are no hashes or copies of them.";
    diagnostics.push({ severity, code: "patch-only", message });
  });

  const { status, diagnostics } = result;
  const snapshot = status === "failed" ? undefined : result.snapshot;
  if (status === "failed") {
    files = [];
    if (copies) await rm(copies, { recursive: true, force: true });
  } else {
    await writeJson(join(out, "snapshot.json"), result.snapshot);
    await writeFile(join(out, "patch.diff"), result.patch);
  }
  const workspace = withDefaults(options.workspace ?? {}, target, snapshot);
  await writeJson(join(out, "diagnostics.json"), { schemaVersion: 1, status, diagnostics });
  await writeJson(join(out, bundleManifest), {
    schemaVersion: 1,
    status,
    workspace,
    files: files.map((file) => ({ ...file, ...provenance(workspace, file.path) })),
  });
  return result;
}

/** Writes indented JSON. */
export function writeJson(path: string, value: unknown): Promise<void> {
  return writeFile(path, `${JSON.stringify(value, undefined, 2)}\n`);
}
