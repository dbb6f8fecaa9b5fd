import { type EntryView, type ListView, plural } from "@plandiff/core";
import type { ReactElement, ReactNode } from "react";
import { FilePath } from "./caption.tsx";
import { visibleText } from "./hidden-characters.tsx";

const statusWords = { added: "Added", modified: "Modified", deleted: "Deleted" };

/** Draws a list of files. `badges[n]` follows `view.entries[n]`. */
export function List({ view, badges }: { view: ListView; badges?: ReactNode[] }): ReactElement {
  const { id, entries } = view;
  return (
    <figure id={id} className="plandiff not-content not-prose" aria-labelledby={`${id}-title`}>
      <figcaption>
        <span className="pd-heading">
          <b id={`${id}-title`}>Listed files</b>{" "}
          <span>{`${plural(entries.length, "path")}, changes not shown`}</span>
        </span>
      </figcaption>
      <ul className="pd-list">
        {entries.map((entry, index) => (
          <Entry key={entry.id} entry={entry} badge={badges?.[index]} />
        ))}
      </ul>
    </figure>
  );
}

function Entry({ entry, badge }: { entry: EntryView; badge?: ReactNode }): ReactElement {
  const { id, path, status, note } = entry;
  return (
    <li id={id} className="pd-entry" data-path={path}>
      <div className="pd-row">
        <span className="pd-heading">
          <span className="pd-badge" data-status={status ?? "allowed"}>
            {status ? statusWords[status] : "May change"}
          </span>{" "}
          <span id={`${id}-title`} className="pd-file">
            <FilePath path={path} />
          </span>{" "}
          {note && <bdi className="pd-remark">{visibleText(note)}</bdi>}
          {badge}
        </span>
      </div>
    </li>
  );
}
