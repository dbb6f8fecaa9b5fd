import { type Bulk, bulkOf, cutLine, plural } from "@plandiff/core";

const leftOut: Partial<Record<Bulk, string>> = {
  "Lock file": "a lock file",
  "Source map": "a source map",
  "Built page": "a built page",
  Minified: "a minified file",
  Generated: "a generated file",
};

/**
 * A patch as every report but the JSON one prints it. Of a file that a program wrote, only the
 * header stays. In any other, very long lines are cut.
 */
export function abridgeDiff(patch: string): string {
  return patch
    .split(/(?<=\n)(?=diff --git )/)
    .map(abridgeFile)
    .join("");
}

function abridgeFile(text: string): string {
  const lines = text.split("\n");
  const firstHunk = lines.findIndex((line) => line.startsWith("@@"));
  const header = lines.slice(0, Math.max(0, firstHunk));
  const body = lines.slice(header.length).filter((line) => /^[-+ ]/.test(line));
  // Only the end of a path tells a file's kind, and the first line ends with the path.
  const bulk = bulkOf(header[0]?.replace(/"$/, "") ?? "", body);
  const kind = bulk && leftOut[bulk];
  if (!kind) return lines.map(cutLine).join("\n");
  const changed = plural(body.filter((line) => !line.startsWith(" ")).length, "changed line");
  return [...header, `… ${changed} of ${kind}, which --format json has`, ""].join("\n");
}
