import { isAscii, isUtf8 } from "node:buffer";
import { quote, type Snapshot, type SnapshotFile, secretPaths } from "@plandiff/core";

/** A plan names a larger binary file but omits its patch, which nobody could review. */
const maxBinaryPatch = 64 * 1024;

/** A file's diffs. A change of type has two, and a `<CodeDiff>` holds one. */
export function splitIntoDiffs(patch: string): string[] {
  return patch.split(/(?<=\n)(?=diff --git )/);
}

/** Whether a plan leaves out the payload of one diff. */
export function omitsBinaryPatch(diff: string): boolean {
  return diff.length > maxBinaryPatch && diff.includes("\nGIT binary patch\n");
}

/** The bytes before the first hunk, for a diff that was decoded as Latin-1. */
export function headerOf(diff: string): Buffer {
  return Buffer.from(diff.split("\n@@", 1).join(""), "latin1");
}

/** A warning for each kind of file that a draft cannot reproduce exactly. */
export function draftWarnings({ files }: Snapshot): string[] {
  const secret = secretPaths(files);
  const written = files.filter(({ path }) => !secret.has(path));
  const warnings: [files: SnapshotFile[], words: (names: string) => string][] = [
    [
      files.filter(({ path }) => secret.has(path)),
      (names) =>
        `the plan only names ${names}, which may hold secrets. If such a file has none, add its diff yourself.`,
    ],
    [
      written.filter(({ patch, binary }) => binary && splitIntoDiffs(patch).some(omitsBinaryPatch)),
      (names) =>
        `the plan only names ${names}, whose binary patch is over ${maxBinaryPatch / 1024} KiB, so \`plandiff patch\` will refuse it. \`plandiff capture --out\` keeps every byte.`,
    ],
    [
      written.filter(losesEncoding),
      (names) =>
        `a plan is UTF-8 and cannot state the encoding of ${names}, so \`verify\` and \`patch\` may get it wrong. \`plandiff capture --out\` keeps every byte.`,
    ],
    [
      written.filter(({ patch }) => patch.includes("\r")),
      (names) =>
        `the diff of ${names} has CRs, which Prettier removes whatever a plan says. List the plan in .prettierignore.`,
    ],
  ];
  return warnings.flatMap(([[first, ...others], words]) => {
    if (!first) return [];
    return words(quote(first.path) + (others.length > 0 ? ` (and ${others.length} more)` : ""));
  });
}

/** A plan's lines are written in the encoding that their file has before the change. */
function losesEncoding({ patch, encoding }: SnapshotFile): boolean {
  if (!encoding) return false;
  const header = headerOf(patch);
  const lines = patch.slice(header.length).split("\n");
  const without = (marker: string): Buffer =>
    Buffer.from(lines.filter((line) => !line.startsWith(marker)).join("\n"), encoding);
  const [old, next] = [without("+"), without("-")];
  return !isUtf8(header) || isUtf8(old) || (isUtf8(next) && !isAscii(next));
}
