import { mkdir, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import writeFileAtomic from "write-file-atomic";

/** Writes a file whole or not at all. `confirm` runs just before the rename, and may throw. */
export async function writeWhole(
  path: string,
  text: string,
  { isPrivate, confirm }: { isPrivate?: true; confirm?: () => Promise<void> },
): Promise<void> {
  await mkdir(dirname(path), { recursive: true, mode: isPrivate && 0o700 });
  // The library takes a short write, as on a full disk, for a whole one, so the text is written here.
  await writeFileAtomic(path, "", {
    ...(isPrivate && { mode: 0o600, fsync: false }),
    tmpfileCreated: async (temporary) => {
      await writeFile(temporary, text);
      await confirm?.();
    },
  });
}
