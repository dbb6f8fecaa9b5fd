import { mkdir, symlink, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import type { SnapshotFile } from "@plandiff/core";
import type { Change } from "../change.ts";
import { sha256 } from "../snapshot.ts";

/** An entry of `changed-files.json`. A field is `null` if that side is absent or unknown. */
export interface ChangedFile extends Pick<SnapshotFile, "path" | "oldPath" | "status" | "binary"> {
  oldMode: string | null;
  newMode: string | null;
  oldSha256: string | null;
  newSha256: string | null;
}

/** Hashes both sides of a changed file, and copies its new side into `copies` if that is given. */
export async function recordFile(
  { path, oldPath, status, binary, oldMode, newMode }: SnapshotFile,
  read: Change["read"],
  copies: string | undefined,
): Promise<ChangedFile> {
  const old = status === "added" ? undefined : await read(oldPath ?? path, "old");
  const next = status === "deleted" ? undefined : await read(path, "new");
  if (copies !== undefined && next) {
    const copy = join(copies, path);
    await mkdir(dirname(copy), { recursive: true });
    if (newMode === "120000") await symlink(next, copy);
    else await writeFile(copy, next, { mode: newMode === "100755" ? 0o755 : 0o644, flag: "wx" });
  }
  return {
    path,
    oldPath,
    status,
    binary,
    oldMode: oldMode ?? null,
    newMode: newMode ?? null,
    oldSha256: old ? sha256(old) : null,
    newSha256: next ? sha256(next) : null,
  };
}
