import { keepPlace } from "./host-place.ts";
import { enhance as enhanceDiffs } from "./index.ts";

/**
 * Adds the view switch, copy actions, annotation highlighting and permalinks to the page's diffs, and
 * keeps the reader's place. Call it again whenever new diffs appear; it leaves the others as they are.
 */
export function enhance(): void {
  enhanceDiffs();
  keepPlace();
}
