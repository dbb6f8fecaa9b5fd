import { createHash } from "node:crypto";
import { once } from "node:events";
import { constants } from "node:fs";
import { open, realpath } from "node:fs/promises";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { basename, dirname, join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { UsageError } from "./errors.ts";

type Release = () => Promise<void>;

const retryMs = 15;
const maxWaitMs = 15_000;

/**
 * Takes the lock of a key, unless some process holds it. The operating system releases the lock when
 * this process ends, so a crash cannot leave it behind.
 */
export function tryLock(key: string): Promise<Release | undefined> {
  const name = `plandiff-${createHash("sha256").update(key).digest("hex").slice(0, 32)}`;
  return lock(name).catch((error: NodeJS.ErrnoException) => {
    if (error.code !== "EADDRINUSE" && error.code !== "EAGAIN") throw error;
    return undefined;
  });
}

/** Runs a task once no other process or task holds the lock of a file, which need not exist. */
export async function withFileLock<Result>(
  path: string,
  task: () => Promise<Result>,
): Promise<Result> {
  const folder = await realpath(dirname(path)).catch(() => resolve(dirname(path)));
  for (const start = performance.now(); performance.now() - start < maxWaitMs; ) {
    const release = await tryLock(join(folder, basename(path)));
    if (release) return task().finally(release);
    await sleep(retryMs);
  }
  throw new UsageError(`cannot write ${path}: another plandiff keeps it locked`);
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
