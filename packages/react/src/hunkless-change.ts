import type { DiffView, FileStatus } from "@plandiff/core";

const textSentences: Record<FileStatus, string> = {
  added: "Empty file added.",
  deleted: "Empty file deleted.",
  renamed: "File renamed with no change to its contents.",
  copied: "File copied with no change to its contents.",
  modified: "No lines changed.",
};

/** Whether the file has one mode before the change and another after it. */
export function changesMode({ oldMode, newMode }: DiffView): boolean {
  return oldMode !== undefined && newMode !== undefined && oldMode !== newMode;
}

/** Says what happened to a file whose diff has no lines to show. */
export function describeHunklessChange(view: DiffView): string {
  const { status, binary, oldMode, newMode } = view;
  const what = binary
    ? `Binary file ${status === "modified" ? "changed" : status}.`
    : textSentences[status];
  return changesMode(view) ? `File mode changed from ${oldMode} to ${newMode}. ${what}` : what;
}
