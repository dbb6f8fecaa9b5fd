import { stat } from "node:fs/promises";

/** A value that changes whenever one of the files is written, replaced, created or deleted. */
export async function stampFiles(paths: readonly string[] = []): Promise<string> {
  const all = await Promise.all(paths.map((path) => stat(path).catch(() => undefined)));
  return all.map((stats) => [stats?.ino, stats?.size, stats?.mtimeMs, stats?.ctimeMs]).join();
}
