import { createHash } from "node:crypto";
import { once } from "node:events";
import { constants } from "node:fs";
import { open, realpath } from "node:fs/promises";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { findGitRoot } from "@plandiff/capture";

/** Another run holds the repository. */
export class BusyError extends Error {
  override name = "BusyError";
}

type Release = () => Promise<void>;

/**
 * Runs a task while holding a lock on a folder's repository, or rejects with a `BusyError` if
 * another run holds it. Outside a repository there is no lock. The operating system releases the
 * lock when this process ends, so a crash cannot leave it behind.
 */
export async function exclusively<Result>(
  folder: string,
  task: () => Promise<Result>,
): Promise<Result> {
  const root = await realpath(folder).then(findGitRoot, () => undefined);
  if (root === undefined) return task();
  const name = `plandiff-${createHash("sha256").update(root).digest("hex").slice(0, 32)}`;
  const release = await lock(name).catch((error: NodeJS.ErrnoException) => {
    if (error.code !== "EADDRINUSE" && error.code !== "EAGAIN") throw error;
    throw new BusyError(`${root} is busy: another run there has not sent its messages yet`);
  });
  try {
    return await task();
  } finally {
    await release();
  }
}

function lock(name: string): Promise<Release> {
  if (process.platform === "win32") return holdAddress(`\\\\.\\pipe\\${name}`);
  // An abstract socket has no file. Its name is padded here, as Node versions pad it differently.
  const isLinux = process.platform === "linux" || process.platform === "android";
  return isLinux ? holdAddress(`\0${name}`.padEnd(108, "-")) : holdFile(join(tmpdir(), name));
}

async function holdAddress(address: string): Promise<Release> {
  const server = createServer((socket) => socket.destroy());
  // Without `exclusive`, the workers of a cluster would share the address.
  await once(server.listen({ path: address, exclusive: true }), "listening");
  return async () => void (await once(server.close(), "close"));
}

/** `O_EXLOCK` on macOS and the BSDs. Node passes it on, but has no constant for it. */
const exclusiveLock = 0x20;

async function holdFile(path: string): Promise<Release> {
  const file = await open(path, constants.O_CREAT | constants.O_NONBLOCK | exclusiveLock, 0o600);
  return () => file.close();
}
