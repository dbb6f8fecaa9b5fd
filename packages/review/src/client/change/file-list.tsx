/** @jsxImportSource preact */
import { plural } from "@plandiff/core";
import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import type { FileEntry } from "../../protocol.ts";
import { Icon } from "./icon.tsx";
import { Counts, formatCount, nameOf, oneLine } from "./text.tsx";
import { byFolder, type Selection, urlOf } from "./use-selection.ts";

interface Props {
  selection: Selection;
  total: number;
  onOpen(id: string): void;
}

interface RowProps {
  file: FileEntry;
  isCurrent: boolean;
  isTabStop: boolean;
}

function Row({ file, isCurrent, isTabStop }: RowProps): JSX.Element {
  const { id, path, oldPath, status, added, removed, binary, agentExcluded, lineNotes } = file;
  const description = [
    oneLine(path),
    oldPath ? `${status} from ${oneLine(oldPath)}` : status.replace("-", " "),
    binary ? "binary" : `${plural(added, "line")} added, ${removed} removed`,
    lineNotes > 0 && plural(lineNotes, "line note"),
    agentExcluded && "excluded from the agent",
  ]
    .filter(Boolean)
    .join(", ");
  // The description covers everything that a row shows. Preact skips a memoized node.
  return useMemo(
    () => (
      <li>
        <a
          class="file-row"
          href={urlOf(id)}
          data-id={id}
          title={description}
          aria-current={isCurrent || undefined}
          tabIndex={isTabStop ? 0 : -1}
        >
          <Icon name={status} />
          <span class="file-name">{nameOf(path)}</span>
          {agentExcluded && <Icon name="excluded" />}
          {lineNotes > 0 && <Icon name="chat" />}
          {binary ? <span class="counts">binary</span> : <Counts {...file} />}
        </a>
      </li>
    ),
    [description, isCurrent, isTabStop],
  );
}

/** The filter, and the files under their folders. The list is a single tab stop. */
export function FileList({ selection, total, onOpen }: Props): JSX.Element {
  const { filter, setFilter, listed, file } = selection;
  const folders = useMemo(() => byFolder(listed), [listed]);
  const tabStop = file && listed.includes(file) ? file : listed[0];
  const list = useRef<HTMLDivElement>(null);
  const tabStopRow = () => list.current?.querySelector<HTMLElement>('[tabindex="0"]');

  // Read before the update, which may remove the row that has the focus.
  const hadFocus = list.current?.contains(document.activeElement);
  useLayoutEffect(() => {
    if (hadFocus) tabStopRow()?.focus({ preventScroll: true });
    tabStopRow()?.scrollIntoView({ block: "nearest" });
  }, [file?.id, filter]);

  const onFilterKey = (event: KeyboardEvent): void => {
    if (event.isComposing) return;
    if (event.key === "Escape" && filter !== "") setFilter("");
    else if (["Escape", "ArrowDown", "Enter"].includes(event.key) && tabStop) {
      tabStopRow()?.focus();
      if (event.key === "Enter") onOpen(tabStop.id);
      if (event.key === "ArrowDown") selection.select(tabStop.id);
    } else return;
    event.preventDefault();
  };
  const onClick = (event: MouseEvent): void => {
    const id = (event.target as Element).closest("a")?.dataset.id;
    if (!id || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    onOpen(id);
  };

  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents: the clicks are those of its links
    <nav id="files" class="files" aria-label="Changed files" tabIndex={-1} onClick={onClick}>
      <div class="filter">
        <Icon name="search" />
        <input
          id="filter"
          type="search"
          aria-label="Filter files"
          aria-keyshortcuts="/"
          placeholder="Filter files"
          autocomplete="off"
          spellcheck={false}
          value={filter}
          onInput={(event) => setFilter(event.currentTarget.value)}
          onKeyDown={onFilterKey}
        />
        <span aria-live="polite">
          {filter && `${formatCount(listed.length)} of ${formatCount(total)}`}
        </span>
        {!filter && <kbd>/</kbd>}
      </div>
      <div class="file-rows" ref={list}>
        {folders.map(([folder, files]) => (
          <div key={folder}>
            {folder && (
              <p class="folder" title={oneLine(folder)}>
                <bdi>{oneLine(folder.slice(0, -1))}</bdi>
              </p>
            )}
            <ul>
              {files.map((each) => (
                <Row
                  key={each.id}
                  file={each}
                  isCurrent={each === file}
                  isTabStop={each === tabStop}
                />
              ))}
            </ul>
          </div>
        ))}
        {listed.length === 0 && (
          <p class="no-files">{total > 0 ? "No file matches." : "No changed files."}</p>
        )}
      </div>
      <p class="keys">
        <span>
          <kbd>j</kbd> <kbd>k</kbd> or <kbd>←</kbd> <kbd>→</kbd> files
        </span>
        <span>
          <kbd>c</kbd> chat
        </span>
      </p>
    </nav>
  );
}
