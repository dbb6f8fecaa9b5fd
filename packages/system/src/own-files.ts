import { createHash, randomBytes } from "node:crypto";
import { realpath } from "node:fs/promises";
import { basename, dirname, join, resolve } from "node:path";

const ownName = /(?:^|\/)\.plandiff-[\da-f]{16}(?:-[\da-f]{16}\.tmp|\.lock)$/;

/** Whether a path, with `/`, has the very name of a lock or of a write's temporary file. */
export function isOwnFile(path: string): boolean {
  return ownName.test(path);
}

/** The file that a write to a path replaces, which need not exist. */
export function followLinks(path: string): Promise<string> {
  return realpath(path).catch(() => resolve(path));
}

/** How the names of a file's lock and temporary files begin. Some disks ignore letter case. */
export function prefixFor(target: string): string {
  const name = basename(target).normalize().toLowerCase();
  return `.plandiff-${createHash("sha256").update(name).digest("hex").slice(0, 16)}`;
}

/** A file's lock is beside it, since every process that can write the file sees the same folder. */
export function lockPathFor(target: string): string {
  return join(dirname(target), `${prefixFor(target)}.lock`);
}

/** A new path for a temporary file that will replace a file. */
export function temporaryPathFor(target: string): string {
  return join(dirname(target), `${prefixFor(target)}-${randomBytes(8).toString("hex")}.tmp`);
}
