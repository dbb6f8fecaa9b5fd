/** @jsxImportSource preact */
// The script of a page that `build --review` writes.
import { enhance, readOutline, startNavigation } from "@plandiff/html/viewer";
import { type JSX, render } from "preact";
import type { MailedData } from "../../mailed/mailed-data.ts";
import { receiveComments, showComments, startComments, useStore } from "../comments/index.ts";
import { frame } from "../page-frame.ts";
import { commentTargets } from "../plan/comment-targets.ts";
import { Shell } from "../shell.tsx";
import { MailedReview } from "./mailed-review.ts";

const root = document.querySelector("body > div") as HTMLElement;
const data: MailedData = JSON.parse(document.querySelector("body > script")?.textContent ?? "");
const review = new MailedReview(data, receiveComments);

/** Nothing reaches the author by itself, so the bar says what is left to do. */
function Progress(): JSX.Element {
  useStore();
  const { tone, words, next } = {
    untouched: { tone: "neutral", words: "Offline review", next: "" },
    unsent: { tone: "warning", words: "Not sent.", next: "Finish the review to download it." },
    downloaded: { tone: "good", words: "Downloaded.", next: `Send ${review.file} to the author.` },
  }[review.progress];
  return (
    <span class="live-status" role="status" data-tone={tone}>
      <b>{words}</b> {next}
    </span>
  );
}

const shell = Object.assign(document.createElement("div"), { className: "live-shell" });
document.body.classList.add("live");
document.body.prepend(shell);
frame.show(readOutline());
enhance();
startComments(review);
render(<Shell name={data.name} status={<Progress />} />, shell);
showComments({ revision: data.key, ...commentTargets(root) });
review.open();
startNavigation(frame);
