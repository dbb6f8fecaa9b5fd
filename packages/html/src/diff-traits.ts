import { contentHash } from "@plandiff/plan";
import type { DiffTraits } from "./frame/outline.ts";

const lockFile =
  /(?:^|\/)(?:(?:package-lock|npm-shrinkwrap|packages\.lock)\.json|pnpm-lock\.yaml|go\.(?:work\.)?sum|Package\.resolved|[^/]+\.(?:lock|lockb|lockfile|lock\.hcl))$/;
const sourceMap = /\.(?:[cm]?[jt]s|css)\.map$/;
const minifiedName = /[.-]min\.(?:[cm]?js|css)$/;
const minifiable = /\.(?:[cm]?js|css|json|svg|html)$/;
const generatedName = /(?:\.generated\.\w+|\.pb\.(?:go|cc|h)|_pb2(?:_grpc)?\.pyi?|\.tsbuildinfo)$/;
const generatedComment = /^\W*(?:@generated\b|(?:code |auto-?)?generated\b.*\bdo not edit\b)/i;

const minifiedLineLength = 500;
const headLines = 5;
const largeLines = 1000;
const largeCharacters = 100_000;

/**
 * Works out what the frame needs to know about a diff. `lines` are those of its hunks, each with
 * its marker. `rest` is whatever else a reader looks at, such as a change of mode.
 */
export function diffTraits(path: string, lines: readonly string[], rest: unknown): DiffTraits {
  // Line numbers are left out, so that a diff which only moves stays viewed.
  const fingerprint = contentHash(JSON.stringify([path, lines, rest]));
  return { fingerprint, bulk: lines.length > 0 ? bulkOf(path, lines) : undefined };
}

function bulkOf(path: string, lines: readonly string[]): DiffTraits["bulk"] {
  const characters = lines.reduce((sum, line) => sum + line.length, 0);
  const hasLongLines = characters / lines.length > minifiedLineLength;
  if (lockFile.test(path)) return "Lock file";
  if (sourceMap.test(path)) return "Source map";
  if (minifiedName.test(path) || (minifiable.test(path) && hasLongLines)) return "Minified";
  // A diff that takes the comment out is about a file that is now written by hand.
  const head = lines.slice(0, headLines).filter((line) => !line.startsWith("-"));
  if (generatedName.test(path) || head.some((line) => generatedComment.test(line.slice(0, 200)))) {
    return "Generated";
  }
  return lines.length > largeLines || characters > largeCharacters ? "Large diff" : undefined;
}
