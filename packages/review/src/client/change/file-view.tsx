/** @jsxImportSource preact */
import type { JSX, RefObject } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { FileEntry } from "../../protocol.ts";
import { DiffSlot } from "./diff-slot.tsx";
import { Icon } from "./icon.tsx";
import { formatCount, nameOf, Prose } from "./text.tsx";
import type { Selection } from "./use-selection.ts";

interface Props {
  file: FileEntry;
  selection: Selection;
  scroller: RefObject<HTMLElement>;
}

/** The open file: its name, its note and its diff. */
export function FileView({ file, selection, scroller }: Props): JSX.Element {
  const { listed, previous, next, select } = selection;
  const section = useRef<HTMLElement>(null);
  const shown = useRef(file.id);
  const hadFocus = section.current?.contains(document.activeElement);
  useLayoutEffect(() => {
    // The summary is shown with the first file. Later files scroll past it.
    if (shown.current !== file.id) section.current?.scrollIntoView({ block: "start" });
    shown.current = file.id;
    if (hadFocus && document.activeElement === document.body) scroller.current?.focus();
  }, [file.id]);

  const at = listed.indexOf(file);
  const step = (label: string, key: string, icon: "left" | "right", to?: FileEntry) => (
    <button
      type="button"
      class="button square"
      aria-label={label}
      title={`${label} (${key})`}
      aria-disabled={!to}
      onClick={() => to && select(to.id)}
    >
      <Icon name={icon} />
    </button>
  );
  return (
    <section class="file" ref={section} aria-labelledby="file-title">
      <div class="file-bar">
        <h2 id="file-title" aria-live="polite">
          {nameOf(file.path)}
        </h2>
        {file.agentExcluded && (
          <span class="badge">
            <Icon name="excluded" />
            Excluded from the agent
          </span>
        )}
        <div class="pager">
          {at !== -1 && <span>{`${formatCount(at + 1)} of ${formatCount(listed.length)}`}</span>}
          {step("Previous file", "k", "left", previous)}
          {step("Next file", "j", "right", next)}
        </div>
      </div>
      {file.note && (
        <div class="file-note">
          <Prose text={file.note} />
        </div>
      )}
      <DiffSlot key={file.id} file={file} neighbours={[previous, next]} scroller={scroller} />
    </section>
  );
}
