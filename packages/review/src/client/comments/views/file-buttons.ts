import { plural } from "@plandiff/core";
import { frame } from "../../page-frame.ts";
import type { Entry } from "../places/entries.ts";
import { diffAround, type PageDiff, page } from "../places/page.ts";
import { openDraft } from "../state/drafts.ts";

/** Gives each caption and each listed file a button to comment on it, which counts its open threads. */
export function showFileButtons(entries: readonly Entry[]): void {
  const counts = new Map<PageDiff | undefined, number>();
  for (const { thread, place } of entries) {
    if (thread && !thread.resolved) counts.set(place.diff, (counts.get(place.diff) ?? 0) + 1);
  }
  for (const diff of [...page.diffs, ...(page.listed ?? [])]) {
    const caption = diff.path === "" ? null : diff.element.querySelector("figcaption, .pd-row");
    if (!caption) continue;
    const button = caption.querySelector<HTMLElement>(".comment-add") ?? addButton(caption);
    const count = counts.get(diff) ?? 0;
    if (button.dataset.count === `${count}`) continue;
    button.dataset.count = `${count}`;
    button.ariaLabel = `Comment on this file${count > 0 ? `, ${plural(count, "open thread")}` : ""}`;
    button.title = button.ariaLabel;
  }
}

function addButton(caption: Element): HTMLElement {
  const button = Object.assign(document.createElement("button"), {
    type: "button",
    className: "comment-add",
  });
  button.setAttribute("aria-describedby", caption.querySelector(".pd-title, .pd-file")?.id ?? "");
  button.addEventListener("click", () => commentOnFile(button));
  return caption.insertBefore(button, caption.querySelector(".frame-viewed"));
}

function commentOnFile(button: HTMLElement): void {
  const entry = page.listed?.find(({ element }) => element.contains(button));
  if (entry) {
    openDraft({ anchor: { type: "file", path: entry.path, listed: true } });
    return;
  }
  const path = diffAround(button)?.path ?? "";
  // A thread on a file stands at the first of that file's diffs.
  const first = page.diffs.find((diff) => diff.path === path);
  const file = first && frame.fileAround(first.element);
  if (file && frame.isFolded(file)) frame.setFolded(file, false);
  openDraft({ anchor: { type: "file", path } });
}
