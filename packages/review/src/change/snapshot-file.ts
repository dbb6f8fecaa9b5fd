import { mkdtemp, rm, stat } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { errorReason, isSafeToReplace, UsageError, writeAtomically } from "@plandiff/system";
import type { StoredSnapshot } from "../protocol.ts";

/** The file that holds one run's snapshot. */
export interface SnapshotStore {
  /** The file or folder that the store writes to, which a capture must leave out. */
  output: string;
  /** Writes the snapshot, unless the file is already up to date. */
  write(snapshot: StoredSnapshot): Promise<void>;
  /** Whether the file is still as it was written. */
  isIntact(): Promise<boolean>;
  /** Removes the file if it is temporary. */
  close(): Promise<void>;
}

/** Stores the snapshot at `output`, or without that in a temporary folder. */
export async function openSnapshotStore(output: string | undefined): Promise<SnapshotStore> {
  if (output !== undefined) await refuseOtherFile(output);
  const root = output === undefined ? await temporaryFolder() : resolve(output);
  const path = output === undefined ? join(root, "snapshot.json") : root;
  const stamp = (): Promise<string | undefined> =>
    stat(path).then(
      ({ ino, size, mtimeMs }) => `${ino} ${size} ${mtimeMs}`,
      () => undefined,
    );
  let written: { hash: string; stamp?: string } | undefined;
  const isIntact = async (): Promise<boolean> =>
    written?.stamp !== undefined && written.stamp === (await stamp());
  return {
    output: root,
    isIntact,
    async write(snapshot) {
      if (written?.hash === snapshot.contentHash && (await isIntact())) return;
      await writeAtomically(path, `${JSON.stringify(snapshot)}\n`, {
        isPrivate: output === undefined,
      });
      written = { hash: snapshot.contentHash, stamp: await stamp() };
    },
    close: async () =>
      output === undefined ? rm(root, { recursive: true, force: true }) : undefined,
  };
}

function temporaryFolder(): Promise<string> {
  return mkdtemp(resolve(tmpdir(), "plandiff-review-")).catch((error) => {
    throw new UsageError(`cannot make a temporary folder in ${tmpdir()}: ${errorReason(error)}`);
  });
}

async function refuseOtherFile(path: string): Promise<void> {
  if (path === "" || path === "-") throw new UsageError("--output takes the name of a file");
  if (await isSafeToReplace(path, /^\{\s*"schemaVersion":\s*\d+,\s*"contentHash"/)) return;
  throw new UsageError(
    `cannot write ${path}: it is not an earlier snapshot. Give --output another name.`,
  );
}
