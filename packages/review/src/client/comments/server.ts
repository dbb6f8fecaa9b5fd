import type { CommentsState } from "../../comments/protocol.ts";
import { type Followed, follow, request } from "../connection.ts";
import { receiveComments, startComments } from "./index.ts";
import { store } from "./state/store.ts";

const reportEveryMs = 1500;
/** How long a writer may stop to think, and still count as typing. */
const pauseMs = 120_000;

/** Starts taking comments for the server, and gives the value that the connection has to follow. */
export function startServedComments(): Followed {
  startComments({
    apply: (body) => request("comments", "POST", body),
    decide: (body) => request("comments/verdict", "POST", body),
    accept: (thread) => request(`comments/${encodeURIComponent(thread)}/accept`, "POST"),
  });
  reportTyping();
  return follow<CommentsState>("comments", "comments", receiveComments);
}

/** Keeps a `--wait` going while a box that was lately typed in is still open with text in it. */
function reportTyping(): void {
  let last: { box: HTMLTextAreaElement; time: number } | undefined;
  const report = (): void => {
    const isTyping =
      last?.box.value && last.box.checkVisibility() && Date.now() - last.time < pauseMs;
    if (!isTyping) last = undefined;
    // The bar says so if the server cannot be reached.
    else if (store.state?.isAwaited && !store.hasEnded)
      request("comments/typing", "POST").catch(() => {});
  };
  document.addEventListener("input", ({ target }) => {
    if (!(target instanceof HTMLTextAreaElement)) return;
    const isFirst = !last;
    last = { box: target, time: Date.now() };
    if (isFirst) report();
  });
  setInterval(report, reportEveryMs);
}
