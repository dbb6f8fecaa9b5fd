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
import type { FileEntry } from "../../protocol.ts";
import { diffs, frame } from "../page-frame.ts";
import { FileView } from "./file-view.tsx";

/** Every file of the change in one scroll, in the order of the sidebar's tree. */
export function Files({ files }: { files: FileEntry[] }): JSX.Element {
  const ordered = useMemo(() => filesIn(fileTree(files)), [files]);
  useLayoutEffect(() => {
    const parts = new Map<string, number>();
    const live = ordered.map((entry) => {
      const part = (parts.get(entry.path) ?? 0) + 1;
      parts.set(entry.path, part);
      const slot = document.querySelector(`#${entry.anchor} > .diff`) as HTMLElement;
      return { file: toFrameFile(entry, part), route: entry.id, key: entry.key, slot };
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

  return (
    <div class="files">
      {ordered.map((file) => (
        <FileView key={file.id} file={file} />
      ))}
      {files.length === 0 && (
        <div class="empty">
          <Icon name="check" />
          <h2>No changes</h2>
          <p>Files appear here as soon as they change.</p>
        </div>
      )}
    </div>
  );
}

function toFrameFile(entry: FileEntry, part: number): FrameFile {
  const flag = { icon: "excluded", label: "excluded from the agent" } as const;
  return {
    ...entry,
    id: entry.anchor,
    part,
    annotations: entry.lineNotes,
    flag: entry.agentExcluded ? flag : undefined,
  };
}
