import { all } from "./dom.ts";
import { type FigureLine, figureLines } from "./figure-lines.ts";
import {
  contentRoot,
  fileOf,
  type Landmark,
  original,
  type Place,
  passage,
  textOf,
} from "./place.ts";
import { moveTo } from "./scroll.ts";

/** What has a landmark's text now. Of several lines, the nearest in number comes first. */
function lookalikes({ id, file, side, line = 0, text }: Landmark): Element[] {
  if (!side) return all(passage, contentRoot()).filter((each) => textOf(each) === text);
  const figures = all(".plandiff").filter((each) =>
    file ? fileOf(each) === file : each.id === id,
  );
  const same = figures.filter((each) => each.id === id);
  const distance = (each: FigureLine): number => Math.abs((each.number(side) ?? 0) - line);
  return (same.length > 0 ? same : figures)
    .flatMap((figure) => figureLines(figure, side))
    .filter(({ cell }) => textOf(cell) === text)
    .sort((a, b) => distance(a) - distance(b))
    .map(({ row }) => row);
}

function locate(mark: Landmark, mayGuess: boolean): Element | null | undefined {
  const { id, file, text, line } = mark;
  const element = original(mark);
  if (element) return element;
  if (text !== undefined) {
    const found = lookalikes(mark).filter((each) => each.checkVisibility());
    return found.length === 1 || (mayGuess && line) ? found[0] : undefined;
  }
  if (id === undefined) return document.documentElement;
  const ofFile = (): Element | undefined => all(".plandiff").find((each) => fileOf(each) === file);
  return document.getElementById(id) ?? (file ? ofFile() : undefined);
}

/** Scrolls the best landmark that is left back to its spot, and tells whether there was one. */
export function returnTo(place: Place, edge = 0): boolean {
  // A line that is one of a kind is surer than one of several alike, and any line than a whole diff.
  const firstWhole = place.findLastIndex(({ text }) => text !== undefined) + 1;
  for (const [marks, mayGuess] of [
    [place.slice(0, firstWhole), false],
    [place, true],
  ] as const) {
    for (const mark of marks) {
      const element = locate(mark, mayGuess);
      if (!element?.checkVisibility()) continue;
      // A diff that has folded or shrunk may no longer reach down to the window.
      const isShort = mark.file && !mark.side && mark.top + element.clientHeight < edge;
      moveTo(element, isShort ? edge : mark.top);
      return true;
    }
  }
  return false;
}
