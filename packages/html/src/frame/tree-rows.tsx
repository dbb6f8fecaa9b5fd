/** @jsxImportSource preact */
import { plural } from "@plandiff/core";
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { Folder, TreeNode } from "./file-tree.ts";
import { Icon } from "./icon.tsx";
import type { FrameFile } from "./outline.ts";
import { Counts, CutName, formatCount, nameOf, oneLine } from "./text.tsx";

/** A line of the tree. The lines are one flat list, so each says where it stands. */
export interface Row {
  /** A file's id, or a folder's path. */
  key: string;
  node: TreeNode<FrameFile>;
  parent?: Row;
  level: number;
  position: number;
  siblings: number;
}

/** The lines that show while some folders are closed. */
export function rowsOf(
  nodes: TreeNode<FrameFile>[],
  closed: ReadonlySet<string>,
  parent?: Row,
): Row[] {
  return nodes.flatMap((node, index) => {
    const key = "file" in node ? node.file.id : node.folderPath;
    const level = (parent?.level ?? 0) + 1;
    const row = { key, node, parent, level, position: index + 1, siblings: nodes.length };
    return "file" in node || closed.has(key) ? row : [row, ...rowsOf(node.children, closed, row)];
  });
}

interface RowProps {
  row: Row;
  isCurrent: boolean;
  isTabStop: boolean;
  isOpen: boolean;
  isViewed: boolean;
}

/** A line of the tree. Preact skips a memoized node, which keeps thousands of them quick. */
export function TreeRow({ row, isCurrent, isTabStop, isOpen, isViewed }: RowProps): JSX.Element {
  return useMemo(() => {
    const { key, node, level, position, siblings } = row;
    const shared = {
      "data-key": key,
      "aria-level": level,
      "aria-posinset": position,
      "aria-setsize": siblings,
      "aria-current": isCurrent || undefined,
      style: { "--level": level - 1 },
      role: "treeitem" as const,
      tabIndex: isTabStop ? 0 : -1,
    };
    return "file" in node ? fileRow(node.file, isViewed, shared) : folderRow(node, isOpen, shared);
  }, [row, isCurrent, isTabStop, isOpen, isViewed]);
}

function folderRow({ name }: Folder<FrameFile>, isOpen: boolean, shared: object): JSX.Element {
  const label = { title: oneLine(name), "aria-label": oneLine(name), "aria-expanded": isOpen };
  return (
    <div class="frame-folder" {...label} {...shared}>
      <Icon name="right" />
      <CutName name={oneLine(name)} />
    </div>
  );
}

function fileRow(file: FrameFile, isViewed: boolean, shared: object): JSX.Element {
  const { id, path, oldPath, part, status, added, removed, binary, annotations, flag } = file;
  const isAllowed = file.entry === "allowed";
  const change = isAllowed ? "may change" : status.replace("-", " ");
  const inPlaceOfCounts = file.entry ? "listed" : binary && "binary";
  const facts = [
    oldPath ? `${status} from ${oneLine(oldPath)}` : change,
    annotations > 0 && plural(annotations, "line note"),
    file.bulk?.toLowerCase(),
    flag?.label,
    isViewed && "viewed",
  ].filter(Boolean);
  const name = nameOf(path) || "Unnamed diff";
  // Its name starts with the text that it shows, so that a voice can ask for it by that.
  const shown = [
    name,
    part > 1 && `(${part})`,
    inPlaceOfCounts,
    added > 0 && `+${formatCount(added)}`,
    removed > 0 && `-${formatCount(removed)}`,
  ].filter(Boolean);
  return (
    <a
      class="frame-file"
      href={`#${id}`}
      title={[oneLine(path), ...facts].join(", ")}
      aria-label={[shown.join(" "), ...facts].join(", ")}
      data-viewed={isViewed || undefined}
      {...shared}
    >
      <Icon name={isViewed ? "check" : isAllowed ? "allowed" : status} />
      <CutName name={name} />
      {part > 1 && <span class="counts">({part})</span>}
      {flag && <Icon name={flag.icon} />}
      {annotations > 0 && <Icon name="chat" />}
      {inPlaceOfCounts ? (
        <span class="counts"> {inPlaceOfCounts}</span>
      ) : (
        <Counts added={added} removed={removed} />
      )}
    </a>
  );
}
