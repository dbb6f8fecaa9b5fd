import { createReadStream, readFileSync, statSync } from "node:fs";
import { type DecodedText, decodeText, readStream } from "@plandiff/system";
import { asUsageError, UsageError } from "../exit.ts";
import { displayPath, standardStream } from "./display-path.ts";

/** Reads a file, or standard input for `-`. Throws a `UsageError` for what it cannot read or decode. */
export async function readText(path: string, maxBytes: number): Promise<DecodedText | "too-large"> {
  const bytes = await readBytes(path, maxBytes);
  if (!bytes) return "too-large";
  const decoded = decodeText(bytes);
  if ("text" in decoded) return decoded;
  throw new UsageError(`cannot read ${displayPath(path)}: ${decoded.error}. Save it as UTF-8.`);
}

/** Like `readText`, but returns the bytes, or `undefined` if there are more than `maxBytes`. */
export async function readBytes(path: string, maxBytes: number): Promise<Buffer | undefined> {
  try {
    if (path === standardStream) return await readStream(process.stdin, maxBytes);
    // For many small files, synchronous reads are faster than going through the thread pool.
    const stats = statSync(path);
    if (stats.size > maxBytes) return undefined;
    return stats.isFile() ? readFileSync(path) : await readStream(createReadStream(path), maxBytes);
  } catch (error) {
    const action = `read ${displayPath(path)}`;
    if ((error as NodeJS.ErrnoException).code !== "EISDIR") throw asUsageError(error, action);
    throw new UsageError(`cannot ${action}: it is a folder. Give the name of a file.`);
  }
}
