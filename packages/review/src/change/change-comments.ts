import { join, resolve } from "node:path";
import type { SinceOptions } from "@plandiff/capture";
import { linesOf, type Subject } from "@plandiff/comments";
import type { DiffLine, Snapshot } from "@plandiff/core";
import { readPatch } from "@plandiff/diff";
import envPaths from "env-paths";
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

/** Where a change's comments go if no file is named. The same target gets the same file again. */
export function defaultCommentsFile(
  { target, repository, contentHash }: Snapshot,
  { patchFile, plan }: { patchFile?: string; plan?: { path: string; base: string } },
): string {
  const isRemote = target.kind === "branch" || target.kind === "pr";
  const key = isRemote
    ? [target.remote, target.baseRef, target.kind === "pr" ? target.number : target.headRef]
    : [
        plan ? [resolve(plan.path), plan.base] : target,
        repository?.branch,
        target.kind === "patch" && (patchFile ?? contentHash),
      ];
  const name = `${hashOf(repository?.root, key).slice(0, 32)}.review.json`;
  return join(envPaths("plandiff", { suffix: "" }).data, "reviews", name);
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
  return {
    ...revision,
    cannotApprove: error && "A change cannot be approved while it cannot be read.",
  };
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
