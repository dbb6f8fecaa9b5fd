import {
  type FileDiff,
  formatFileHeader,
  formatHunks,
  parsePatch,
  problemText,
} from "@plandiff/diff";
import { CaptureError } from "./capture-error.ts";
import type { Change } from "./change.ts";
import { fromBytes } from "./from-bytes.ts";
import type { PatchTarget } from "./target.ts";

/** Reads a patch from any tool, and writes it again in git's form. */
export function patchChange({ patch }: PatchTarget): Change {
  // One character for each byte, since each file in a patch has an encoding of its own.
  const text = toBytes(patch).toString("latin1");
  const result = parsePatch(text);
  if (!result.ok) {
    const causes = result.problems.map((problem) => problemText(problem));
    throw new CaptureError(`cannot read the patch: ${fromBytes(causes.join("; "))}`, "bad-patch");
  }
  return {
    target: { kind: "patch" },
    links: {},
    patch: Buffer.concat(result.files.flatMap(toSection)),
    read: async () => undefined,
    close: async () => {},
  };
}

/** PowerShell saves a command's output as UTF-16, and some editors add a byte order mark. */
function toBytes(patch: PatchTarget["patch"]): Buffer {
  const bytes = Buffer.from(patch);
  const mark = bytes.toString("hex", 0, 3);
  if (mark === "efbbbf") return bytes.subarray(3);
  const encoding = { fffe: "utf-16le", feff: "utf-16be" }[mark.slice(0, 4)];
  if (encoding) return Buffer.from(new TextDecoder(encoding).decode(bytes));
  if (!bytes.subarray(0, 4).includes(0)) return bytes;
  throw new CaptureError(
    "cannot read the patch: its encoding is UTF-16 without a byte order mark, or UTF-32. Save it as UTF-8.",
    "bad-patch",
  );
}

function toSection(diff: FileDiff, index: number): Buffer[] {
  const refuse = (lack: string): never => {
    throw new CaptureError(
      `cannot read the patch: its diff number ${index + 1} ${lack}`,
      "bad-patch",
    );
  };
  const newPath = fromBytes(diff.newPath ?? diff.oldPath ?? refuse("names no file"));
  if (diff.hunks.some((hunk) => !hunk.header)) refuse("has no `@@` header");
  // `diff -u a.orig a` names two files, but means one.
  const isMove = diff.status === "renamed" || diff.status === "copied";
  const oldPath = isMove ? fromBytes(diff.oldPath ?? newPath) : newPath;
  return [
    Buffer.from(formatFileHeader(diff, { oldPath, newPath })),
    Buffer.from(formatHunks(diff.hunks), "latin1"),
  ];
}
