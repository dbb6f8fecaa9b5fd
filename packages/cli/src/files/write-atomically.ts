import { writeFile } from "node:fs/promises";
import writeFileAtomic from "write-file-atomic";

/** Writes a file whole or not at all. `confirm` runs just before the rename, and may throw. */
export function writeAtomically(
  path: string,
  data: string | Buffer,
  confirm?: () => Promise<void>,
): Promise<void> {
  // The library takes a short write, as on a full disk, for a whole one, so the bytes are written here.
  return writeFileAtomic(path, "", {
    tmpfileCreated: async (temporary) => {
      await writeFile(temporary, data);
      await confirm?.();
    },
  });
}
