import type { ReactNode } from "react";
import type { OutlineEntry } from "./outline.ts";

const minEntries = 5;

/** Links to the sections and diffs of a plan, for a reader without scripts. A short plan gets none. */
export function Contents({ entries }: { entries: OutlineEntry[] }): ReactNode {
  if (count(entries) < minEntries) return null;
  return (
    <nav className="plan-contents" aria-label="Contents">
      <details>
        <summary>Contents</summary>
        <Entries entries={entries} />
      </details>
    </nav>
  );
}

function count(entries: OutlineEntry[]): number {
  return entries.reduce((sum, entry) => sum + 1 + count(entry.children), 0);
}

function Entries({ entries }: { entries: OutlineEntry[] }): ReactNode {
  return (
    <ol>
      {entries.map(({ type, id, label, children }) => (
        <li key={id}>
          {type === "file" ? <FileLink id={id} path={label} /> : <a href={`#${id}`}>{label}</a>}
          {children.length > 0 && <Entries entries={children} />}
        </li>
      ))}
    </ol>
  );
}

/** The name comes first, since it is what must survive when a long path is cut off. */
function FileLink({ id, path }: { id: string; path: string }): ReactNode {
  const slash = path.lastIndexOf("/");
  return (
    <a className="plan-file" href={`#${id}`} title={path}>
      {path.slice(slash + 1)}
      {slash > 0 && <span> {path.slice(0, slash)}</span>}
    </a>
  );
}
