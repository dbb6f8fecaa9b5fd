/** @jsxImportSource preact */
import { Icon, onShortcut } from "@plandiff/html/viewer";
import type { JSX } from "preact";
import { useLayoutEffect } from "preact/hooks";
import type { ChangeState, ChatState } from "../../protocol.ts";
import { Shell } from "../shell.tsx";
import { ChatPanel } from "./chat-panel.tsx";
import { Files } from "./files.tsx";
import { Header } from "./header.tsx";
import { notesAlert, Overview } from "./overview.tsx";
import { isAnswering, withoutAnswering } from "./threads.ts";
import { UsageMenu } from "./usage-menu.tsx";
import { WorkSummary } from "./work.tsx";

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

/** Without the server, nothing is known to be under way. */
function atRest({ change, chat }: PageProps): Pick<PageProps, "change" | "chat"> {
  return {
    change: change && { ...change, notes: { ...change.notes, progress: undefined } },
    chat: chat && { ...chat, threads: chat.threads.map(withoutAnswering) },
  };
}

/** A change, with its chat beside it, or over it in a narrow window. */
export function Page(props: PageProps): JSX.Element {
  const { failure, isChatOpen, setChatOpen } = props;
  const { change, chat } = failure ? atRest(props) : props;
  const showChat = (isOpen: boolean): void => {
    setChatOpen(isOpen);
    document.getElementById(isOpen ? "question" : "chat-toggle")?.focus({ preventScroll: true });
  };
  // Beside a plan there is no agent to ask.
  const hasChat = !change?.work;
  useLayoutEffect(
    () =>
      onShortcut({
        c: () => hasChat && showChat(true),
        Escape: () => isChatOpen && showChat(false),
      }),
    [isChatOpen, hasChat],
  );

  const actions = change && hasChat && (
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
      <Shell
        name={change?.title}
        failure={failure}
        error={change?.trouble}
        alert={change && notesAlert(change)}
        actions={actions}
      />
      {change ? (
        <main class="change" data-chat={isChatOpen}>
          <div class="plan">
            <Header change={change} />
            {change.work && <WorkSummary work={change.work} files={change.files} />}
            <Overview change={change} />
            <Files files={change.files} work={change.work} />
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
          {!failure && <span class="spinner" />}
          <h1>{failure ? "The change cannot be loaded" : "Loading the change…"}</h1>
        </main>
      )}
    </>
  );
}
