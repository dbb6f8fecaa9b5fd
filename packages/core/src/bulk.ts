/** Why few would read a diff line by line. All but a large diff are the work of a program. */
export type Bulk =
  "Lock file" | "Source map" | "Built page" | "Minified" | "Generated" | "Large diff";

const lockFile =
  /(?:^|\/)(?:(?:package-lock|npm-shrinkwrap|packages\.lock)\.json|pnpm-lock\.yaml|go\.(?:work\.)?sum|Package\.resolved|[^/]+\.(?:lock|lockb|lockfile|lock\.hcl))$/;
const sourceMap = /\.(?:[cm]?[jt]s|css)\.map$/;
const minifiedName = /[.-]min\.(?:[cm]?js|css)$/;
const minifiable = /\.(?:[cm]?js|css|json|svg|html)$/;
const generatedName = /(?:\.generated\.\w+|\.pb\.(?:go|cc|h)|_pb2(?:_grpc)?\.pyi?|\.tsbuildinfo)$/;
const generatedComment = /^\W*(?:@generated\b|(?:code |auto-?)?generated\b.*\bdo not edit\b)/i;
const builtPageHead = /^[+ ]<head>.*<meta name="generator" content="plandiff"\/>/;

const minifiedLineLength = 500;
const headLines = 5;
const largeLines = 1000;
const largeCharacters = 100_000;

/** What kind of bulk a diff is, if any. `lines` are those of its hunks, each with its marker. */
export function bulkOf(path: string, lines: readonly string[]): Bulk | undefined {
  if (lines.length === 0) return undefined;
  const characters = lines.reduce((sum, line) => sum + line.length, 0);
  const hasLongLines = characters / lines.length > minifiedLineLength;
  // A diff that takes the comment out, and leaves the file, is about one that is now written by hand.
  const isDeleted = lines.every((line) => line.startsWith("-"));
  const head = lines.slice(0, headLines).filter((line) => isDeleted || !line.startsWith("-"));
  if (lockFile.test(path)) return "Lock file";
  if (sourceMap.test(path)) return "Source map";
  if (head.some((line) => builtPageHead.test(line))) return "Built page";
  if (minifiedName.test(path) || (minifiable.test(path) && hasLongLines)) return "Minified";
  if (generatedName.test(path) || head.some((line) => generatedComment.test(line.slice(0, 200)))) {
    return "Generated";
  }
  return lines.length > largeLines || characters > largeCharacters ? "Large diff" : undefined;
}
