import { highlightAnnotation } from "./annotation-highlight.ts";
import { addControls, moveInMenu } from "./controls.ts";
import { copyFromMenu } from "./copy.ts";
import { all } from "./dom.ts";
import { addTabStop, linkNumber, moveBetweenNumbers } from "./line-numbers.ts";
import { makePermalink, openPermalink, recordTraversal } from "./permalink.ts";
import { confineSelection, copySelection } from "./selection.ts";
import { finishSwitch, goToEnd, showView, switchView } from "./view-switch.ts";

export { announce } from "./announce.ts";
export { BrowserStorage, lasting } from "./browser-storage.ts";
export { codeText } from "./code-text.ts";
export { openDisclosures } from "./dom.ts";
export { FigureLine, figureLines, lineAt, shownTable } from "./figure-lines.ts";
export { returnTo } from "./find-place.ts";
export { landmark, landmarksIn, type Place } from "./place.ts";
export { guessHeight, moveTo, steadily, topOf } from "./scroll.ts";

/**
 * Adds the view switch, copy actions, annotation highlighting and permalinks to the page's diffs.
 * Call it again whenever new diffs appear; it leaves the others as they are.
 */
export function enhance(): void {
  for (const figure of all(".plandiff:has(>*>.pd-controls:empty)")) {
    addControls(figure);
    // A table in an annotation may scroll sideways, which takes the focus to do by keyboard.
    for (const stop of all(".pd-card,.pd-prose table", figure)) stop.tabIndex = 0;
    addTabStop(figure);
    showView(figure);
  }
  openPermalink();

  // A listener that is already there is not added again.
  addEventListener("hashchange", openPermalink);
  document.addEventListener("click", switchView);
  document.addEventListener("click", copyFromMenu);
  document.addEventListener("click", makePermalink, true);
  window.navigation?.addEventListener("currententrychange", recordTraversal);
  addEventListener("beforeunload", finishSwitch);
  document.addEventListener("keydown", moveInMenu);
  document.addEventListener("keydown", moveBetweenNumbers);
  document.addEventListener("keydown", goToEnd);
  document.addEventListener("pointerover", linkNumber);
  document.addEventListener("pointerdown", confineSelection);
  document.addEventListener("copy", copySelection);
  for (const type of ["pointerover", "pointerout", "focusin", "focusout"]) {
    document.addEventListener(type, highlightAnnotation);
  }
}
