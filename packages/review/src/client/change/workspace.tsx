/** @jsxImportSource preact */
import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { ChangeState, ChatState } from "../../protocol.ts";
import { ChatPanel } from "./chat-panel.tsx";
import { FileList } from "./file-list.tsx";
import { FileView } from "./file-view.tsx";
import { Header, type Panel } from "./header.tsx";
import { Icon } from "./icon.tsx";
import { Overview } from "./overview.tsx";
import { isAnswering } from "./threads.ts";
import { useSelection } from "./use-selection.ts";
import { useShortcuts } from "./use-shortcuts.ts";

interface Props {
  change: ChangeState;
  chat?: ChatState;
  isLive: boolean;
}

/** The list, the selected file and the chat. A narrow window shows one of them at a time. */
export function Workspace({ change, chat, isLive }: Props): JSX.Element {
  const selection = useSelection(change.files);
  const { file, previous, next, select } = selection;
  const [panel, setPanel] = useState<Panel>();
  const main = useRef<HTMLElement>(null);

  // A panel can be focused only once it is visible.
  const toFocus = useRef<string>();
  const show = (wanted: Panel | undefined, focus: string): void => {
    if (wanted === panel) document.getElementById(focus)?.focus();
    else toFocus.current = focus;
    setPanel(wanted);
  };
  useLayoutEffect(() => {
    if (toFocus.current) document.getElementById(toFocus.current)?.focus();
    toFocus.current = undefined;
  });
  const isHidden = (id: string): boolean =>
    !document.getElementById(id)?.checkVisibility({ visibilityProperty: true });
  const close = (): void => show(undefined, `${panel}-toggle`);

  useShortcuts({
    next: () => next && select(next.id),
    previous: () => previous && select(previous.id),
    filter: () => show(isHidden("filter") ? "files" : panel, "filter"),
    chat: () => show("chat", "question"),
    close: () => panel && close(),
    scroll: () => main.current?.focus(),
  });

  return (
    <div class="workspace" data-panel={panel}>
      <Header
        change={change}
        isLive={isLive}
        isAnswering={chat?.threads.some(isAnswering) ?? false}
        panel={panel}
        onToggle={(wanted) =>
          wanted === panel ? close() : show(wanted, wanted === "chat" ? "question" : "files")
        }
      />
      <main class="panes">
        <FileList
          selection={selection}
          total={change.files.length}
          onOpen={(id) => {
            select(id);
            if (panel === "files") show(undefined, "main");
          }}
        />
        {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it */}
        <section id="main" class="main" aria-label="Change" ref={main} tabIndex={0}>
          <Overview change={change} />
          {file ? (
            <FileView file={file} selection={selection} scroller={main} />
          ) : (
            <div class="empty">
              <Icon name="check" />
              <h2>No changes</h2>
              <p>Files appear here as soon as they change.</p>
            </div>
          )}
        </section>
        <ChatPanel
          change={change}
          chat={chat}
          file={file}
          isOpen={panel === "chat"}
          isLive={isLive}
          onSelect={select}
          onClose={close}
        />
      </main>
    </div>
  );
}
