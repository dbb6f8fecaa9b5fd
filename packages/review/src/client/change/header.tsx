/** @jsxImportSource preact */
import type { JSX } from "preact";
import type { ChangeState } from "../../protocol.ts";
import { Icon } from "./icon.tsx";
import { Counts, formatCount, oneLine } from "./text.tsx";
import { UsageMenu } from "./usage-menu.tsx";

/** A panel that opens beside the diff, or over it in a narrow window. */
export type Panel = "files" | "chat";

interface Props {
  change: ChangeState;
  isLive: boolean;
  isAnswering: boolean;
  panel?: Panel;
  onToggle(panel: Panel): void;
}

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

/** What is being reviewed, and the buttons that open the panels. */
export function Header({ change, isLive, isAnswering, panel, onToggle }: Props): JSX.Element {
  const { title, target, repository, links, summary } = change;
  const branch = "remote" in target ? target.headRef : repository?.branch;
  const toggle = (name: Panel) => ({
    id: `${name}-toggle`,
    "aria-controls": name,
    "aria-expanded": panel === name,
    onClick: () => onToggle(name),
  });
  return (
    <header class="header">
      <span class="logo">
        <Icon name="logo" />
      </span>
      <h1 title={oneLine(title)}>{oneLine(title)}</h1>
      <ul class="facts">
        {repository && (
          <li class="fact-repository" title={oneLine(repository.root)}>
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
          <li class="fact-commits">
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
      <div class="actions">
        <span class="live" data-live={isLive}>
          {isLive ? "Live" : "Paused"}
        </span>
        <button type="button" class="button" {...toggle("files")}>
          <Icon name="list" />
          Files
        </button>
        {change.notes.agent && <UsageMenu usage={change.usage} />}
        <button type="button" class="button" aria-keyshortcuts="c" {...toggle("chat")}>
          {isAnswering ? <span class="spinner" /> : <Icon name="chat" />}
          Chat
        </button>
      </div>
    </header>
  );
}
