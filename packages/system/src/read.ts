import { readFile, stat } from "node:fs/promises";

/** Reads a stream to its end. Resolves to `undefined` as soon as it has more than `maxBytes`. */
export async function readStream(
  stream: AsyncIterable<Uint8Array>,
  maxBytes: number,
): Promise<Buffer | undefined> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of stream) {
    size += chunk.length;
    if (size > maxBytes) return undefined;
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

/** Whether a path is free, an empty file, or an earlier output whose text matches `signature`. */
export async function isSafeToReplace(path: string, signature: RegExp): Promise<boolean> {
  const stats = await stat(path).catch(() => undefined);
  if (!stats?.isFile()) return !stats;
  return stats.size === 0 || signature.test(await readFile(path, "utf8").catch(() => ""));
}
