import { openDisclosures } from "@plandiff/html/viewer";
import { frame } from "../../page-frame.ts";
import { entries } from "./entries.ts";
import { cardOf } from "./slots.ts";

/** Takes the reader to a thread or a draft, even in a diff that is folded or yet to be loaded. */
export async function goToEntry(id: string): Promise<void> {
  const diff = entries().find((entry) => entry.id === id)?.place.diff;
  const file = diff && frame.fileAround(diff.element);
  if (file) {
    if (frame.isFolded(file)) frame.setFolded(file, false);
    await frame.load(file);
  }
  const card = cardOf(id);
  if (!card) return;
  openDisclosures(card);
  (card.querySelector("textarea") ?? card).focus({ preventScroll: true });
  card.scrollIntoView({ block: card.offsetHeight > innerHeight / 2 ? "start" : "center" });
}

/** Goes to the next or the previous open thread, from the one that has the focus or from the window. */
export function stepToThread(direction: 1 | -1): void {
  const open = entries().filter(({ thread }) => !thread?.resolved);
  const ahead = direction === 1 ? open : open.toReversed();
  const current = ahead.findIndex(({ id }) => cardOf(id)?.contains(document.activeElement));
  const next =
    current >= 0
      ? ahead[current + 1]
      : ahead.find(({ id, place }) => {
          const shown = cardOf(id)?.checkVisibility() ? cardOf(id) : place.diff?.element;
          const top = shown?.getBoundingClientRect().top ?? 0;
          return direction === 1 ? top > 0 : top < innerHeight;
        });
  const entry = next ?? ahead[0];
  if (entry) void goToEntry(entry.id);
}
