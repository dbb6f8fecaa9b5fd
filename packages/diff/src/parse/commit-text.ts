import { isSignature, startsCommit, startsFile } from "./line-kinds.ts";
import { type Reader, skipEmpty } from "./reader.ts";

// `--oneline`, and a mail or a commit that was copied from its second line on.
const otherOpenings = /^(?:[\da-f]{7,64} \S|(?:From|Author|Subject|Date): )/;

/** Skips what `git show`, `git log -p` or `format-patch` prints above a diff. */
export function skipCommitText(reader: Reader): boolean {
  const { lines } = reader;
  const first = lines[reader.index] ?? "";
  if (!startsCommit(first) && !otherOpenings.test(first)) return false;
  let end = reader.index;
  while (end < lines.length && !startsFile(lines, end)) end++;
  if (end === lines.length && !startsCommit(first)) return false;
  reader.index = end;
  return true;
}

/** Skips the signature at the end of a `format-patch` mail. */
export function skipSignature(reader: Reader): boolean {
  if (!isSignature(reader.lines, reader.index)) return false;
  reader.index = skipEmpty(reader.lines, reader.index + 2);
  return true;
}
