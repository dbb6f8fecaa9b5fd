/** @jsxImportSource preact */
import { Counts, Icon, oneLine } from "@plandiff/html/viewer";
import { type JSX, render } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import type { FileEntry, PlanPassage } from "../../protocol.ts";
import { Prose } from "../text.tsx";
import { Passage } from "./passage.tsx";

/** A file's note, and the slot that `LiveDiffs` puts its diff in. */
export function FileView({
  file,
  passage,
}: {
  file: FileEntry;
  passage?: PlanPassage;
}): JSX.Element {
  const { anchor, key, note, remark, group, agentExcluded } = file;
  const slot = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const { current } = slot;
    if (!current || current.querySelector(".plandiff:not([data-unloaded])")) return;
    const holder = document.createElement("div");
    render(<Placeholder file={file} />, holder);
    current.replaceChildren(...holder.childNodes);
  }, [key]);

  // Preact skips a memoized node, which keeps thousands of them quick.
  return useMemo(
    () => (
      <div class="file" id={anchor}>
        {agentExcluded && (
          <span class="badge">
            <Icon name="excluded" />
            Excluded from the agent
          </span>
        )}
        {note && (
          <div class="file-note">
            <Prose text={note} />
          </div>
        )}
        {remark && <p class="work-remark">{remark}</p>}
        <Passage
          passage={passage}
          lead={group === "unplanned" ? "The plan's prose mentions it:" : undefined}
        />
        <div class="diff" key="diff" ref={slot} />
      </div>
    ),
    [anchor, note, remark, passage, agentExcluded],
  );
}

/** Looks like the diff's own figure, until that has been loaded. */
function Placeholder({ file }: { file: FileEntry }): JSX.Element {
  const { anchor, rows, added, removed } = file;
  const path = oneLine(file.path);
  const nameStart = path.lastIndexOf("/") + 1;
  const titleId = `${anchor}-title`;
  return (
    <figure
      class="plandiff"
      aria-labelledby={titleId}
      data-source="{}"
      data-unloaded
      style={{ "--live-rows": rows }}
    >
      <figcaption>
        <span class="pd-heading">
          <bdi id={titleId} class="pd-title">
            {path.slice(0, nameStart)}
            <b>{path.slice(nameStart)}</b>
          </bdi>
          {added + removed > 0 && <Counts added={added} removed={removed} />}
        </span>
      </figcaption>
    </figure>
  );
}
