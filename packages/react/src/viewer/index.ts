import { addControls } from "./controls.ts";
import { copyFromMenu } from "./copy.ts";
import { all } from "./dom.ts";
import { highlightNoteAndLines } from "./note-highlight.ts";
import { followPermalink, linkNumber, markPermalink } from "./permalink.ts";
import { confineSelection, copySelection } from "./selection.ts";
import { showView, switchView } from "./view-switch.ts";

/**
 * Adds the view switch, copy actions, note highlighting and permalinks to the page's diffs.
 * Call it again whenever new diffs appear; it leaves the others as they are.
 */
export function enhance(): void {
  for (const figure of all(".plandiff:has(>*>.pd-controls:empty)")) {
    addControls(figure);
    for (const card of all(".pd-card", figure)) card.tabIndex = 0;
    showView(figure);
  }
  markPermalink();

  // A listener that is already there is not added again.
  addEventListener("hashchange", markPermalink);
  document.addEventListener("click", switchView);
  document.addEventListener("click", copyFromMenu);
  document.addEventListener("click", followPermalink, true);
  document.addEventListener("pointerover", linkNumber);
  document.addEventListener("pointerdown", confineSelection);
  document.addEventListener("copy", copySelection);
  for (const type of ["pointerover", "pointerout", "focusin", "focusout"]) {
    document.addEventListener(type, highlightNoteAndLines);
  }
}
