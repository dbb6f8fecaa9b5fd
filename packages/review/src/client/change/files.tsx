/** @jsxImportSource preact */
import {
  type FrameFile,
  filesIn,
  fileTree,
  goToFile,
  Icon,
  startNavigation,
} from "@plandiff/html/viewer";
import type { JSX } from "preact";
import { useLayoutEffect, useMemo } from "preact/hooks";
import type { FileEntry, WorkState } from "../../protocol.ts";
import { diffs, frame } from "../page-frame.ts";
import { FileView } from "./file-view.tsx";
import { groups, headings, isRead, WorkSection } from "./work.tsx";

/** Every file of the change in one scroll, in the order of the sidebar's tree. */
export function Files({ files, work }: { files: FileEntry[]; work?: WorkState }): JSX.Element {
  const ordered = useMemo(
    () =>
      [undefined, ...groups].flatMap((group) =>
        filesIn(fileTree(files.filter((file) => file.group === group))),
      ),
    [files],
  );
  useLayoutEffect(() => {
    const parts = new Map<string, number>();
    const live = ordered.map((entry) => {
      const name = `${entry.group} ${entry.path}`;
      const part = (parts.get(name) ?? 0) + 1;
      parts.set(name, part);
      const slot = document.querySelector(`#${entry.anchor} > .diff`) as HTMLElement;
      return { file: toFrameFile(entry, part, work), route: entry.id, key: entry.key, slot };
    });
    frame.show({ sections: [], files: live.map(({ file }) => file) });
    diffs.show(live);
  }, [ordered]);

  useLayoutEffect(() => {
    const isNewVisit = !location.hash && !history.state;
    startNavigation(frame);
    // Links from earlier releases name their file in the query.
    const id = new URLSearchParams(location.search).get("file");
    const anchor = files.find((entry) => entry.id === id)?.anchor;
    const named = frame.files.find((file) => file.id === anchor);
    if (named && isNewVisit) goToFile(frame, named);
  }, []);

  const views = (group?: FileEntry["group"]): JSX.Element[] =>
    ordered
      .filter((file) => file.group === group)
      .map((file) => (
        <FileView key={file.id} file={file} passage={work?.passages[file.passage ?? -1]} />
      ));
  return (
    <div class="files">
      {work
        ? groups.map((group) => (
            <WorkSection key={group} group={group} work={work} files={files}>
              {views(group)}
            </WorkSection>
          ))
        : views()}
      {files.length === 0 && !work?.unfulfilled.length && (
        <div class="empty">
          <Icon name="check" />
          <h2>No changes</h2>
          <p>Files appear here as soon as they change.</p>
        </div>
      )}
    </div>
  );
}

function toFrameFile(entry: FileEntry, part: number, work?: WorkState): FrameFile {
  const flag = { icon: "excluded", label: "excluded from the agent" } as const;
  return {
    ...entry,
    id: entry.anchor,
    part,
    group: entry.group && headings[entry.group],
    isRead: entry.group === "planned" && work && isRead(work),
    annotations: entry.lineNotes,
    flag: entry.agentExcluded ? flag : undefined,
  };
}
