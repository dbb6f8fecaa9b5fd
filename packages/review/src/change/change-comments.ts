import type { SinceOptions } from "@plandiff/capture";
import { linesOf, type Subject } from "@plandiff/comments";
import type { DiffLine, Snapshot } from "@plandiff/core";
import { readPatch } from "@plandiff/diff";
import type { Reviewed, Revision } from "../comments/live-comments.ts";
import { hashOf } from "../hash.ts";
import { compareChange } from "./compare-change.ts";
import type { WorkView } from "./follow-work.ts";
import type { ListedFile } from "./views.ts";

/** What the review of a change knows at one moment. */
export interface ChangeNow {
  snapshot: Snapshot;
  files: ReadonlyMap<string, ListedFile>;
  work?: WorkView;
  /** Why the latest capture failed. */
  error?: string;
}

const revisions = new WeakMap<ChangeNow["files"], Revision>();

/** The revision of a change that is on the page. Its text is its patch. */
export function changeRevisionOf({ snapshot, files, work, error }: ChangeNow): Revision {
  let revision = revisions.get(files);
  if (!revision) {
    const text = (): string => snapshot.files.map(({ patch }) => patch).join("");
    revision = {
      id: work ? hashOf(text(), work.id) : hashOf(text()),
      planUpdate: work?.update,
      text,
      subject: subjectOf(files),
      base: snapshot.repository?.base ?? null,
    };
    revisions.set(files, revision);
  }
  if (error)
    return { ...revision, cannotApprove: "A change cannot be approved while it cannot be read." };
  return snapshot.files.length === 0
    ? { ...revision, cannotApprove: "There is no change to approve." }
    : revision;
}

function subjectOf(files: ChangeNow["files"]): Subject {
  const diffs = [...files].map(
    ([
      id,
      {
        file: { path, oldPath, patch },
        diff,
      },
    ]) => {
      let lines: DiffLine[] | undefined;
      return {
        id,
        path,
        oldPath,
        lines: () =>
          (lines ??= diff
            ? linesOf(diff)
            : readPatch(patch).files.flatMap((each) => linesOf(each.diff))),
      };
    },
  );
  return { diffs, prose: [] };
}

/** A change as its comments see it. */
export function reviewedChange(
  file: string,
  now: () => ChangeNow,
  refresh: () => Promise<void>,
  since: SinceOptions,
): Reviewed {
  return {
    file,
    folder: now().snapshot.repository?.root ?? ".",
    current: () => changeRevisionOf(now()),
    refresh,
    compareWith: (patch, base) => compareChange({ patch, base }, now().snapshot, since),
  };
}
