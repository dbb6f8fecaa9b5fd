import { type DiffView, type FileStatus, plural } from "@plandiff/core";
import type { ReactElement, ReactNode } from "react";
import { visibleText } from "./hidden-characters.tsx";
import { changesMode } from "./hunkless-change.ts";
import { ScreenReaderText } from "./tags.ts";

const statusBadges: Record<FileStatus, string | undefined> = {
  added: "New file",
  deleted: "Deleted",
  renamed: "Renamed",
  copied: "Copied",
  modified: undefined,
};

const specialModes = new Map([
  ["120000", "symlink"],
  ["160000", "submodule"],
]);

/** The status in words. A symlink or a submodule is named, since its one line is not file content. */
function statusBadge(view: DiffView): string | undefined {
  const kind = changesMode(view) ? undefined : specialModes.get(view.newMode ?? view.oldMode ?? "");
  if (!kind) return statusBadges[view.status];
  const verb = view.status === "added" ? "New" : (statusBadges[view.status] ?? "Changed");
  return `${verb} ${kind}`;
}

/** A path that may wrap after each slash. */
function withBreakPoints(path: string): ReactNode[] {
  const nodes: ReactNode[] = [];
  let start = 0;
  for (let slash = path.indexOf("/"); slash >= 0; slash = path.indexOf("/", start)) {
    nodes.push(visibleText(path.slice(start, slash + 1)), <wbr key={slash} />);
    start = slash + 1;
  }
  if (start < path.length) nodes.push(visibleText(path.slice(start)));
  return nodes;
}

/** A path, with its directory muted and its last name bold. */
export function FilePath({ path }: { path: string }): ReactElement {
  const nameStart = path.slice(0, -1).lastIndexOf("/") + 1;
  return (
    <bdi>
      {nameStart > 0 && (
        <span className="pd-path">{withBreakPoints(path.slice(0, nameStart))}</span>
      )}
      <b>{visibleText(path.slice(nameStart))}</b>
    </bdi>
  );
}

/** The file's path, after the one that it was renamed or copied from. */
export function DiffTitle({ view: { file, oldPath, status } }: { view: DiffView }): ReactElement {
  const moved = status === "renamed" || status === "copied";
  return (
    <>
      {moved && oldPath !== undefined && oldPath !== file && (
        <>
          <bdi>{withBreakPoints(oldPath)}</bdi>
          <span aria-hidden="true"> → </span>
          <ScreenReaderText>{` ${status} to `}</ScreenReaderText>
        </>
      )}
      {file === "" ? "Diff" : <FilePath path={file} />}
    </>
  );
}

/** The badges in a caption: the file's status, a change of mode and the line counts. */
export function DiffBadges({ view }: { view: DiffView }): ReactElement {
  const { status, oldMode, newMode, added, removed } = view;
  const badge = statusBadge(view);
  const hasLines = view.hunks.length > 0;
  return (
    <>
      {badge && (
        <span className="pd-badge" data-status={status}>
          {badge}
        </span>
      )}
      {hasLines && changesMode(view) && (
        <span className="pd-badge">{`Mode ${oldMode} → ${newMode}`}</span>
      )}
      {hasLines && view.showLineCounts && (
        <span className="pd-counts">
          <span className="a" aria-hidden="true">{`+${added}`}</span>{" "}
          <span className="r" aria-hidden="true">{`-${removed}`}</span>
          <ScreenReaderText>{`${plural(added, "line")} added, ${plural(removed, "line")} removed`}</ScreenReaderText>
        </span>
      )}
    </>
  );
}
