import { mark } from "../places/marks.ts";
import { openDraft } from "../state/drafts.ts";
import { store } from "../state/store.ts";
import { anchorOf, describePick, isLine, markOf, type Pick } from "./pick.ts";

/**
 * The one button that starts a comment on lines or prose. It stands beside what is picked, and is
 * outside the page's own markup, so that it is never copied, selected or patched.
 */
class Cursor {
  readonly button = Object.assign(document.createElement("button"), {
    type: "button",
    className: "comment-cursor",
    tabIndex: -1,
    hidden: true,
  });
  pick?: Pick;
  #isMarked = false;

  get hasFocus(): boolean {
    return document.activeElement === this.button;
  }

  /** Moves to a pick, or goes away. `isMarked` also shades all that is picked. */
  show(pick: Pick | undefined, isMarked = false): void {
    const { button } = this;
    this.#isMarked = isMarked;
    this.pick = store.state && pick?.from.isConnected && pick.to.isConnected ? pick : undefined;
    button.hidden = !this.pick;
    mark("picked", this.pick && isMarked ? [markOf(this.pick)] : []);
    if (!this.pick) return;
    button.ariaLabel = describePick(this.pick);
    button.textContent = this.pick.selection ? "Comment" : "";
    const { x, y } = this.#positionOf(this.pick);
    const right = document.documentElement.clientWidth - button.offsetWidth - 4;
    button.style.left = `${Math.max(0, Math.min(x, right)) + scrollX}px`;
    button.style.top = `${y + scrollY}px`;
  }

  /** Follows what is picked after the page has shifted, or goes away with it. */
  refresh(): void {
    if (this.pick)
      this.show(this.pick.to.checkVisibility() ? this.pick : undefined, this.#isMarked);
  }

  #positionOf({ to, selection }: Pick): { x: number; y: number } {
    const { offsetWidth: width, offsetHeight: height } = this.button;
    if (selection) {
      const end = [...selection.getClientRects()].findLast((box) => box.width > 0);
      const { right, bottom } = end ?? to.getBoundingClientRect();
      // A finger's selection has a handle below its end.
      const gap = matchMedia("(pointer: coarse)").matches ? 24 : 6;
      return { x: right - width / 2, y: bottom + gap };
    }
    const { left, top } = to.getBoundingClientRect();
    const lineHeight = Number.parseFloat(getComputedStyle(to).lineHeight) || height;
    const y = top + (lineHeight - height) / 2;
    if (isLine(to)) return { x: left - 2, y };
    // A list item has its marker in the margin.
    const edge = to.closest("li")?.parentElement?.getBoundingClientRect().left ?? left;
    return { x: edge - width - 4, y };
  }

  /** Opens an editor on what is picked. */
  comment(): void {
    const anchor = this.pick && anchorOf(this.pick);
    this.show(undefined);
    if (!anchor) return;
    getSelection()?.removeAllRanges();
    openDraft({ anchor });
  }
}

export const cursor: Cursor = new Cursor();
