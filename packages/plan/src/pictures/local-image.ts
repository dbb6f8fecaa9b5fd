import { readFile, realpath, stat } from "node:fs/promises";
import { dirname, isAbsolute, join, relative, sep } from "node:path";
import querystring from "node:querystring";
import { errorReason, findGitRoot } from "@plandiff/system";

const maxImageMebibytes = 5;

/** Told by content, so that no other kind of file gets into a page under an image's name. */
const signatures: [type: string, start: RegExp][] = [
  ["image/png", /^\x89PNG\r\n/],
  ["image/jpeg", /^\xff\xd8\xff/],
  ["image/gif", /^GIF8[79]a/],
  ["image/webp", /^RIFF.{4}WEBP/s],
  ["image/avif", /^.{4}ftypavi[fs]/s],
  [
    "image/svg+xml",
    /^(?:\xef\xbb\xbf)?(?:\s|<\?[^>]*>|<!--(?:(?!-->).)*-->|<!DOCTYPE[^>[]*(?:\[[^\]]*\]\s*)?>)*<svg[\s>]/s,
  ],
];

/** Where an image's address leads, and the folder that it must stay inside. */
export interface ImageFile {
  path: string;
  root: string;
}

/** Whether an address names a file, as opposed to a URL. */
export function isLocal(address: string): boolean {
  return address !== "" && !/^(?:[a-z][a-z\d+.-]*:|\/\/)/i.test(address);
}

/** As on GitHub, an address starts from the plan's folder, or with `/` from the repository's. */
export async function locateImage(address: string, planPath: string): Promise<ImageFile> {
  const folder = await realpath(dirname(planPath)).catch(() => dirname(planPath));
  const root = findGitRoot(folder) ?? folder;
  const name = querystring.unescape(address.replace(/[?#].*/s, ""));
  return { path: join(name.startsWith("/") ? root : folder, name), root };
}

/** Reads an image as a `data:` URL, or says why not, in words that follow "which". */
export async function readImage({
  path,
  root,
}: ImageFile): Promise<{ url: string } | { refusal: string }> {
  const outside = { refusal: "is outside the plan's repository, or its folder if it has none" };
  if (!isInside(root, path)) return outside;
  try {
    const target = await realpath(path);
    if (!isInside(root, target)) return outside;
    const stats = await stat(target);
    if (!stats.isFile()) return { refusal: "is not a file" };
    if (stats.size > maxImageMebibytes * 2 ** 20) {
      return { refusal: `is larger than ${maxImageMebibytes} MiB` };
    }
    const bytes = await readFile(target);
    const start = bytes.toString("latin1", 0, 4096);
    const type = signatures.find(([, signature]) => signature.test(start))?.[0];
    if (!type) return { refusal: "is not a PNG, JPEG, GIF, WebP, AVIF or SVG image" };
    return { url: `data:${type};base64,${bytes.toString("base64")}` };
  } catch (error) {
    return {
      refusal: path.includes("\0") ? "is not a file" : `cannot be read (${errorReason(error)})`,
    };
  }
}

function isInside(folder: string, path: string): boolean {
  const route = relative(folder, path);
  return route.split(sep)[0] !== ".." && !isAbsolute(route);
}
