/** @jsxImportSource preact */
import { oneLine } from "@plandiff/html/viewer";
import { render } from "preact";
import type { ChangeState, ChatState } from "../../protocol.ts";
import { followRenames, showComments } from "../comments/index.ts";
import { startServedComments } from "../comments/server.ts";
import { connect, follow } from "../connection.ts";
import { holdPlaceInChange } from "./follow-file.ts";
import { Page, type PageProps } from "./page.tsx";
import { successorOf } from "./renames.ts";

const root = document.body.appendChild(document.createElement("div"));
let shown: PageProps = { isChatOpen: false, setChatOpen: (isChatOpen) => show({ isChatOpen }) };

function show(next: Partial<PageProps>): void {
  const before = shown.change?.files;
  const restorePlace = before && holdPlaceInChange(before, next.change?.files ?? before);
  shown = { ...shown, ...next };
  if (shown.change) document.title = `${oneLine(shown.change.title)} · plandiff`;
  render(<Page {...shown} />, root);
  if (next.change) {
    const { files } = next.change;
    showCommentsOn(next.change);
    followRenames((path) => successorOf(path, before ?? [], files)?.path);
  }
  restorePlace?.();
}

/** An agent's notes are no part of a change, so it has no prose to comment on. */
function showCommentsOn({ revision, files }: ChangeState): void {
  const diffs = files.map(({ id, path, anchor }) => {
    return { id, path, element: document.getElementById(anchor) as HTMLElement };
  });
  const parts = files.map(({ path, fingerprint, group, anchor }) => ({
    key: `${group} ${fingerprint} ${path}`,
    element: document.getElementById(anchor) as HTMLElement,
  }));
  showComments({ revision, diffs, header: root.querySelector(".plan > header"), prose: [] }, parts);
}

show({});
connect(
  [
    follow<ChangeState>("update", "state", (change) => show({ change })),
    follow<ChatState>("chat", "chat", (chat) => show({ chat })),
    startServedComments(),
  ],
  (failure) => {
    if (failure?.message !== shown.failure?.message) show({ failure });
  },
);
