import { posix } from "node:path";
import { formatFileHeader, formatHunks, type ReadFile, readPatch } from "@plandiff/diff";
import { fromByteString, RepoError, toByteString } from "@plandiff/repo";
import { decodeText, encodingFromBom } from "@plandiff/system";
import type { CaptureContext, Change } from "./change.ts";
import { createPathReporter, type PathCode } from "./diagnostics.ts";
import { describeFiles, firstProblem } from "./snapshot-files.ts";
import type { PatchTarget } from "./target.ts";

const unknownIds = "0000000..0000000";

/** Reads a patch from any tool, and rewrites it in git's format. */
export function patchChange({ patch }: PatchTarget, context: CaptureContext): Change {
  // This is read as a byte string, since each file in a patch has its own encoding.
  const text = toBytes(patch).toString("latin1");
  if (text.trimEnd().includes("\r") && !text.trimEnd().includes("\n")) {
    const cause = "its lines end in CR alone. Save it with LF or CRLF.";
    throw new RepoError(`cannot read the patch: ${cause}`, "bad-patch");
  }
  const { files, problems } = readPatch(text);
  if (problems.length > 0) {
    const cause = fromByteString(firstProblem(problems));
    throw new RepoError(`cannot read the patch: ${cause}`, "bad-patch");
  }
  const rewritten = Buffer.concat(files.flatMap(toSection));
  warnIfNotApplicable(rewritten, context);
  return {
    target: { kind: "patch" },
    links: {},
    patch: rewritten,
    read: async () => undefined,
    close: async () => {},
  };
}

/** Warns about files that can be shown, but that `git apply` may not accept. */
function warnIfNotApplicable(patch: Buffer, context: CaptureContext): void {
  const { report, finish } = createPathReporter(context);
  const seen = new Set<string>();
  for (const { path, oldPath, binary, patch: text } of describeFiles(patch)) {
    const warn = (code: PathCode, name: string, detail: string): void =>
      report(code, toByteString(name), detail);
    if (seen.has(path)) {
      warn(
        "repeated-file",
        path,
        "has several diffs, which apply only in the order of their commits. `git diff FIRST LAST` gives one.",
      );
    }
    seen.add(path);
    if (binary && !text.includes("\nGIT binary patch\n")) {
      warn(
        "binary-omitted",
        path,
        "is binary, and the patch lacks its content. `git diff --binary` records it.",
      );
    }
    const outside = [path, oldPath].find(
      (name) => name && /^(?:\/|\.\.\/|[a-z]:[/\\])/i.test(name),
    );
    if (outside) {
      warn(
        "outside-path",
        outside,
        "is not a path below the root, so `git apply` and `verify` refuse it. Make the patch from the root, with relative paths.",
      );
    }
  }
  finish();
}

/** PowerShell saves a command's output as UTF-16, and some editors add a byte order mark. */
function toBytes(patch: PatchTarget["patch"]): Buffer {
  const bytes = Buffer.from(patch);
  const encoding = encodingFromBom(bytes);
  // These are not decoded, because the files in a patch need not be UTF-8.
  if (encoding === "utf-8") return bytes.subarray(3);
  if (!encoding && !bytes.subarray(0, 4).includes(0)) return bytes;
  const decoded = decodeText(bytes);
  if ("text" in decoded) return Buffer.from(decoded.text);
  throw new RepoError(`cannot read the patch: ${decoded.error}. Save it as UTF-8.`, "bad-patch");
}

/** `git apply` refuses the `./` that `diff` copies from its arguments. */
function toPath(bytes: string): string {
  return posix.normalize(fromByteString(bytes));
}

function toSection({ diff, index }: ReadFile, position: number): Buffer[] {
  const refuse = (lack: string): never => {
    throw new RepoError(
      `cannot read the patch: its diff number ${position + 1} ${lack}`,
      "bad-patch",
    );
  };
  const newPath = toPath(diff.newPath ?? diff.oldPath ?? refuse("names no file"));
  if (diff.hunks.some((hunk) => !hunk.header)) refuse("has no `@@` header");
  // `diff -u a.orig a` names two files, but means one.
  const isMove = diff.status === "renamed" || diff.status === "copied";
  const oldPath = isMove && diff.oldPath ? toPath(diff.oldPath) : newPath;
  // Only the `index` line states an unchanged mode, and git skips a binary file that has none.
  const ids = diff.binaryPatch ? undefined : (index ?? (diff.binary ? unknownIds : undefined));
  return [
    Buffer.from(formatFileHeader(diff, { oldPath, newPath }, ids)),
    Buffer.from(formatHunks(diff.hunks), "latin1"),
  ];
}
