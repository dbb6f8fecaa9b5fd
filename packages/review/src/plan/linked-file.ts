import { readdir, readFile, realpath, stat } from "node:fs/promises";
import { dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
import querystring from "node:querystring";
import { mayHoldSecrets } from "@plandiff/core";
import type { LinkedFile } from "@plandiff/html";
import { decodeText, errorReason } from "@plandiff/system";

const maxMebibytes = 1;

/**
 * Reads what a plan's link names, or says why not. Authors start a path from the plan's folder or
 * from the repository's, or give it whole, and may end it in `#L3-L9` or `:3-9`.
 */
export async function readLinkedFile(
  address: string,
  planPath: string,
  repository: string,
): Promise<LinkedFile> {
  const [, first, last = first] = /(?:#L|:)(\d+)(?:[C:]\d+)?(?:-L?(\d+)\w*)?$/.exec(address) ?? [];
  const name = querystring.unescape(address.replace(/[?#].*|(?::\d+)+(?:-\d+)?$/s, ""));
  const root = await realpath(repository);
  const fromRoot = (path: string): string => relative(root, path).replaceAll(sep, "/");
  for (const candidate of [resolve(dirname(planPath), name), join(root, name)]) {
    const target = await realpath(candidate).catch(() => undefined);
    if (target === undefined) continue;
    const path = fromRoot(target);
    if (path.split("/")[0] === ".." || isAbsolute(path)) continue;
    const content = await readInside(target, { path, oldPath: name }).catch((error) => ({
      note: `This file cannot be read (${errorReason(error)}).`,
    }));
    const lines: LinkedFile["lines"] = first ? [Number(first), Number(last)] : undefined;
    return { path: path || ".", lines, ...content };
  }
  return { path: name, note: "The repository has no such file. The plan may be going to add it." };
}

/** A symbolic link gives a file two names, and either may say that it holds secrets. */
async function readInside(
  target: string,
  names: { path: string; oldPath: string },
): Promise<Pick<LinkedFile, "note" | "text">> {
  const secret = { note: "This file may hold secrets, so it is not shown." };
  // A remote's address in git's own files may hold a password.
  if (/(?:^|\/)\.git(?:\/|$)/i.test(names.path)) return secret;
  const stats = await stat(target);
  if (stats.isDirectory()) {
    const entries = await readdir(target, { withFileTypes: true });
    const listed = entries.map((entry) => entry.name + (entry.isDirectory() ? "/" : ""));
    return { note: "The folder as it is now.", text: listed.sort().join("\n") };
  }
  if (mayHoldSecrets(names)) return secret;
  if (!stats.isFile()) return { note: "This is not an ordinary file." };
  if (stats.size > maxMebibytes * 2 ** 20) {
    return { note: `This file is larger than ${maxMebibytes} MiB, so it is not shown.` };
  }
  const decoded = decodeText(await readFile(target));
  if ("error" in decoded) return { note: `This file is not shown: ${decoded.error}.` };
  if (mayHoldSecrets({ ...names, patch: decoded.text })) return secret;
  return { note: "The file as it is now in the working tree.", text: decoded.text };
}
