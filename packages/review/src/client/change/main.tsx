/** @jsxImportSource preact */
import { oneLine } from "@plandiff/html/viewer";
import { render } from "preact";
import type { ChangeState, ChatState } from "../../protocol.ts";
import { connect, follow } from "../connection.ts";
import { holdPlace } from "../hold-place.ts";
import { frame } from "../shell.tsx";
import { Page, type PageProps } from "./page.tsx";

const root = document.body.appendChild(document.createElement("div"));
let shown: PageProps = { isChatOpen: false, setChatOpen: (isChatOpen) => show({ isChatOpen }) };

function show(next: Partial<PageProps>): void {
  // No line is replaced here, so there is none to look for afterwards.
  const restorePlace = holdPlace(frame);
  const wasLoaded = shown.change !== undefined;
  shown = { ...shown, ...next };
  if (shown.change) document.title = `${oneLine(shown.change.title)} · plandiff`;
  render(<Page {...shown} />, root);
  if (wasLoaded) restorePlace();
}

show({});
connect(
  [
    follow<ChangeState>("update", "state", (change) => show({ change })),
    follow<ChatState>("chat", "chat", (chat) => show({ chat })),
  ],
  (failure) => {
    if (failure?.message !== shown.failure?.message) show({ failure });
  },
);
