/** @jsxImportSource preact */
import { Icon, onShortcut } from "@plandiff/html/viewer";
import type { JSX } from "preact";
import { useLayoutEffect } from "preact/hooks";
import type { ChangeState, ChatState } from "../../protocol.ts";
import { Shell } from "../shell.tsx";
import { ChatPanel } from "./chat-panel.tsx";
import { Files } from "./files.tsx";
import { Header } from "./header.tsx";
import { Overview } from "./overview.tsx";
import { isAnswering } from "./threads.ts";
import { UsageMenu } from "./usage-menu.tsx";

/** All that the page is drawn from. */
export interface PageProps {
  /** The last change that was captured successfully. Absent until the server first answers. */
  change?: ChangeState;
  chat?: ChatState;
  /** Why the latest fetch failed. */
  failure?: Error;
  isChatOpen: boolean;
  /** Draws the page again before it returns. */
  setChatOpen(isOpen: boolean): void;
}

/** A change, with its chat beside it, or over it in a narrow window. */
export function Page({ change, chat, failure, isChatOpen, setChatOpen }: PageProps): JSX.Element {
  const showChat = (isOpen: boolean): void => {
    setChatOpen(isOpen);
    document.getElementById(isOpen ? "question" : "chat-toggle")?.focus({ preventScroll: true });
  };
  useLayoutEffect(
    () => onShortcut({ c: () => showChat(true), Escape: () => isChatOpen && showChat(false) }),
    [isChatOpen],
  );

  const actions = change && (
    <>
      {change.notes.agent && <UsageMenu usage={change.usage} />}
      <button
        type="button"
        id="chat-toggle"
        class="button"
        aria-keyshortcuts="c"
        aria-controls="chat"
        aria-expanded={isChatOpen}
        onClick={() => showChat(!isChatOpen)}
      >
        {chat?.threads.some(isAnswering) ? <span class="spinner" /> : <Icon name="chat" />}
        Chat
      </button>
    </>
  );
  return (
    <>
      <Shell name={change?.title} failure={failure} error={change?.trouble} actions={actions} />
      {change ? (
        <main class="change" data-chat={isChatOpen}>
          <div class="plan">
            <Header change={change} />
            <Overview change={change} />
            <Files files={change.files} />
          </div>
          <ChatPanel
            change={change}
            chat={chat}
            isOpen={isChatOpen}
            isLive={!failure && change.trouble === undefined}
            onClose={() => showChat(false)}
          />
        </main>
      ) : (
        <main class="empty">
          <span class="spinner" />
          <h1>Loading the change…</h1>
        </main>
      )}
    </>
  );
}
