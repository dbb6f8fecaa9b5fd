/** @jsxImportSource preact */
import type { JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import type { ChangeState, ChatState } from "../../protocol.ts";
import { connect, follow, NoAccess } from "../connection.ts";
import { Icon } from "./icon.tsx";
import { oneLine } from "./text.tsx";
import { Workspace } from "./workspace.tsx";

/** Follows the server's state, and shows the last change that was captured successfully. */
export function Page(): JSX.Element {
  const [change, setChange] = useState<ChangeState>();
  const [chat, setChat] = useState<ChatState>();
  const [failure, setFailure] = useState<Error>();
  useLayoutEffect(() => {
    connect(
      [
        follow<ChangeState>("update", "state", setChange),
        follow<ChatState>("chat", "chat", setChat),
      ],
      (now) => setFailure((known) => (now?.message === known?.message ? known : now)),
    );
  }, []);
  useLayoutEffect(() => {
    if (change) document.title = `${oneLine(change.title)} · plandiff`;
  }, [change]);

  const error = failure?.message ?? change?.trouble;
  const isDenied = failure instanceof NoAccess;
  return (
    <div class="page">
      {change ? (
        <Workspace change={change} chat={chat} isLive={error === undefined} />
      ) : (
        <main class="empty">
          <span class="spinner" />
          <h1>Loading the change…</h1>
        </main>
      )}
      <div class="reconnecting" role="status">
        {error !== undefined && (
          <p>
            {isDenied ? <Icon name="warning" /> : <span class="spinner" />}
            <b>{isDenied ? "No access." : "Reconnecting…"}</b>{" "}
            <span>{oneLine(error.replace(/\s+/g, " "))}</span>
          </p>
        )}
      </div>
    </div>
  );
}
