import { createReadStream } from "node:fs";
import { stat } from "node:fs/promises";
import { asUsageError, UsageError } from "../exit.ts";
import { type Decoded, decode } from "./decode.ts";
import { displayPath, standardStream } from "./display-path.ts";

/** Reads a file, or standard input for `-`. Throws a `UsageError` for what it cannot read or decode. */
export async function readText(path: string, maxBytes: number): Promise<Decoded | "too-large"> {
  const name = displayPath(path);
  const bytes = await readBytes(path, maxBytes).catch((error: unknown) => {
    if ((error as NodeJS.ErrnoException).code === "EISDIR") {
      throw new UsageError(`cannot read ${name}: it is a folder. Give the name of a file.`);
    }
    throw asUsageError(error, `read ${name}`);
  });
  if (!bytes) return "too-large";
  const decoded = decode(bytes);
  if ("unsupported" in decoded) {
    throw new UsageError(
      `cannot read ${name}: its encoding is ${decoded.unsupported}. Save it as UTF-8.`,
    );
  }
  return decoded;
}

async function readBytes(path: string, maxBytes: number): Promise<Buffer | undefined> {
  if (path !== standardStream && (await stat(path)).size > maxBytes) return undefined;
  // A pipe has no size to ask for, so the bytes are counted as well.
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of path === standardStream ? process.stdin : createReadStream(path)) {
    size += chunk.length;
    if (size > maxBytes) return undefined;
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}
