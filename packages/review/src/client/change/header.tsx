/** @jsxImportSource preact */
import { Counts, formatCount, Icon, oneLine } from "@plandiff/html/viewer";
import type { JSX } from "preact";
import type { ChangeState } from "../../protocol.ts";

function short(commit: string | null): string {
  if (commit === "WORKTREE") return "working tree";
  return commit?.slice(0, 7) ?? "no commit";
}

function Link({ href, label }: { href?: string; label: string }): JSX.Element | null {
  if (!href || !/^https?:\/\//.test(href)) return null;
  return (
    <li>
      <a href={href} target="_blank" rel="noreferrer">
        {label}
        <Icon name="link" />
      </a>
    </li>
  );
}

/** What is being reviewed. */
export function Header({ change }: { change: ChangeState }): JSX.Element {
  const { title, target, repository, links, summary, work } = change;
  const branch = "remote" in target ? target.headRef : repository?.branch;
  return (
    <header>
      <h1>{oneLine(title)}</h1>
      <ul class="facts">
        {work && (
          <li>
            <Icon name="list" />
            {oneLine(work.name)}
          </li>
        )}
        {repository && (
          <li title={oneLine(repository.root)}>
            <Icon name="folder" />
            {oneLine(repository.name)}
          </li>
        )}
        {branch && (
          <li>
            <Icon name="branch" />
            {oneLine(branch)}
          </li>
        )}
        {repository && (
          <li>
            <Icon name="commit" />
            {short(repository.base)} → {short(repository.head)}
          </li>
        )}
        <li>
          {formatCount(summary.files)} {summary.files === 1 ? "file" : "files"}
          {summary.added + summary.removed > 0 && <Counts {...summary} />}
        </li>
        {target.kind === "pr" ? (
          <Link href={target.url} label="Pull request" />
        ) : (
          <Link href={links.source} label="Source" />
        )}
        <Link href={links.compare} label="Compare" />
      </ul>
    </header>
  );
}
