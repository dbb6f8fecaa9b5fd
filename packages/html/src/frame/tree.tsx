/** @jsxImportSource preact */
import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { groupedTree } from "./file-tree.ts";
import type { Frame } from "./frame.ts";
import { goToFile } from "./navigation.ts";
import { type Row, rowsOf, TreeRow } from "./tree-rows.tsx";

/** The files that match the filter, in folders that fold. It is a single tab stop. */
export function Tree({ frame }: { frame: Frame }): JSX.Element {
  const { listed, current, filter } = frame;
  const [closed, setClosed] = useState<ReadonlySet<string>>(new Set());
  const [focusedKey, setFocusedKey] = useState<string>();
  // A match must not hide in a folder that was closed earlier.
  useLayoutEffect(() => setClosed(new Set()), [filter]);
  const rows = useMemo(() => rowsOf(groupedTree(listed), closed), [listed, closed]);
  // A closed folder stands in for the current file.
  const place = current?.group ? `${current.group}/${current.path}` : current?.path;
  const marked = rows.find(
    ({ key }) => key === current?.id || (closed.has(key) && place?.startsWith(key)),
  );
  const tabStop = rows.find(({ key }) => key === focusedKey) ?? marked ?? rows[0];

  const list = useRef<HTMLDivElement>(null);
  const elementOf = (row?: Row) =>
    row && (list.current?.children[rows.indexOf(row)] as HTMLElement);
  // Read before the update, which may remove the row that has the focus.
  const hadFocus = list.current?.contains(document.activeElement);
  useLayoutEffect(() => {
    if (hadFocus && document.activeElement === document.body) elementOf(tabStop)?.focus();
  });
  useLayoutEffect(() => keepInView(elementOf(marked)), [marked?.key, filter]);

  const toggle = (key: string): void => {
    const next = new Set(closed);
    if (!next.delete(key)) next.add(key);
    setClosed(next);
  };
  const rowAt = ({ target }: Event): Row | undefined => {
    const key = (target as Element).closest<HTMLElement>("[data-key]")?.dataset.key;
    return rows.find((row) => row.key === key);
  };
  const moveTo = (row: Row | undefined): void => {
    elementOf(row)?.focus();
    if (row && "file" in row.node) goToFile(frame, row.node.file);
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const row = rowAt(event);
    if (!row || event.ctrlKey || event.metaKey || event.altKey) return;
    const at = rows.indexOf(row);
    const isFolder = "children" in row.node;
    const isOpen = isFolder && !closed.has(row.key);
    const page = (direction: number) => () => scrollBy(0, direction * innerHeight * 0.8);
    const action = {
      ArrowDown: () => moveTo(rows[at + 1]),
      ArrowUp: () => moveTo(rows[at - 1]),
      Home: () => moveTo(rows[0]),
      End: () => moveTo(rows.at(-1)),
      ArrowLeft: () => (isOpen ? toggle(row.key) : moveTo(row.parent)),
      ArrowRight: () => (isOpen ? moveTo(rows[at + 1]) : isFolder && toggle(row.key)),
      Enter: isFolder ? () => toggle(row.key) : undefined,
      // A reader who has just picked a file means to scroll the file, and not the list.
      " ": isFolder ? () => toggle(row.key) : page(event.shiftKey ? -1 : 1),
      PageDown: page(1),
      PageUp: page(-1),
    }[event.key];
    if (!action) return;
    event.preventDefault();
    action();
  };

  if (rows.length === 0) return <p class="frame-none">No file matches.</p>;
  return (
    <div
      class="frame-tree"
      role="tree"
      aria-label="Changed files"
      ref={list}
      onKeyDown={onKeyDown}
      onFocusIn={(event) => setFocusedKey(rowAt(event)?.key)}
      onFocusOut={() => setFocusedKey(undefined)}
      onClick={(event) => {
        const row = rowAt(event);
        if (row && "children" in row.node) toggle(row.key);
      }}
    >
      {rows.map((row) => (
        <TreeRow
          key={row.key}
          row={row}
          isCurrent={row === marked}
          isTabStop={row === tabStop}
          isOpen={!closed.has(row.key)}
          isViewed={"file" in row.node && frame.isViewed(row.node.file)}
        />
      ))}
    </div>
  );
}

/** Scrolls a list to one of its rows. `scrollIntoView` would also stop a scroll of the page. */
export function keepInView(row: Element | null | undefined): void {
  const list = row?.parentElement;
  if (!row || !list) return;
  const [inner, outer] = [row.getBoundingClientRect(), list.getBoundingClientRect()];
  if (inner.top >= outer.top && inner.bottom <= outer.bottom) return;
  list.scrollTop += inner.top - outer.top - outer.height / 2;
}
