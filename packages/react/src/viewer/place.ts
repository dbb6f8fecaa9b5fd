import type { Side } from "@plandiff/core";
import { codeText } from "./code-text.ts";
import { all, figureOf } from "./dom.ts";
import { lineAt, shownTable } from "./figure-lines.ts";
import { moveTo, scrollAway, topOf } from "./scroll.ts";

/** Something that the reader can see. With no more than `top`, it is the page itself. */
export interface Landmark {
  /** How far down the window it starts. */
  top: number;
  /** The id of the element, or of a line's figure. It is empty for what has no name. */
  id?: string;
  /** The path of a diff, or of a line's diff. */
  file?: string;
  side?: Side;
  line?: number;
  /** The start of a line, or of a passage of prose. */
  text?: string;
}

/** The reader's place: its landmarks, best first. It is plain data, so it can outlast the page. */
export type Place = Landmark[];

/** For a row of either view, the row that shows the same line in the other. */
export const counterparts: WeakMap<Element, Element> = new WeakMap();
const elements = new WeakMap<Landmark, Element>();
/** Selects the passages of prose. */
export const passage = ":is(h1,h2,h3,h4,h5,h6,p,li,pre,summary):not(nav *,.plandiff *)";

/** What holds the page's prose and diffs, without a site's bars around them. */
export const contentRoot = (): Element =>
  all("main")[0] ?? all(".plandiff")[0]?.parentElement ?? document.body;

/** The text by which a line or a passage is known. */
export const textOf = (node: Node): string => codeText(node).slice(0, 200);
const bottomOf = (element: Element): number => element.getBoundingClientRect().bottom;
/** The path of a figure's file. */
export const fileOf = (figure: HTMLElement): string | undefined =>
  JSON.parse(figure.dataset.source ?? "{}").path;

/** An element as a landmark. `names` find it again once it has been replaced. */
export function landmark(element: Element, names?: Omit<Landmark, "top">): Landmark {
  const mark = { ...names, top: topOf(element) };
  elements.set(mark, element);
  return mark;
}

function rowLandmark(row: Element): Landmark {
  const line = lineAt(all(":scope>.c", row).at(-1) ?? null);
  if (!line) return landmark(row, { id: "" });
  const { side, cell } = line;
  const figure = figureOf(row);
  const names = { id: figure.id, file: fileOf(figure), side, line: line.number(side) };
  return landmark(row, { ...names, text: textOf(cell) });
}

/** The rows and passages in the window, from `edge` down. It measures inside nothing out of sight. */
export function landmarksIn(root: Element, edge: number): Place {
  const caption = root.matches(".plandiff") && root.querySelector("figcaption");
  const from = caption ? Math.max(edge, bottomOf(caption)) : edge;
  return [...root.children].flatMap((child) => {
    const { top, bottom, height } = child.getBoundingClientRect();
    if (!height || bottom <= from + 1 || top >= innerHeight || !child.checkVisibility()) return [];
    if (child.matches(".plandiff tr")) return rowLandmark(child);
    const isPassage = child.matches(passage) && !child.querySelector(".plandiff");
    return isPassage ? landmark(child, { text: textOf(child) }) : landmarksIn(child, from);
  });
}

/** A landmark's own element, or its row in the view that is now shown. */
export function original(mark: Landmark): Element | undefined {
  const element = elements.get(mark);
  if (!element || element.checkVisibility()) return element;
  const other = counterparts.get(element);
  if (!other?.checkVisibility()) return undefined;
  // A split row shows two lines, and switching back should return to this one.
  counterparts.set(other, element);
  return other;
}

/**
 * Call this before a figure changes its view, and the result afterwards. What the reader was
 * looking at, in the figure or after it, is then where it was.
 */
export function holdPlaceIn(figure: HTMLElement): () => void {
  const bottom = bottomOf(figure);
  if (bottom <= 0) return () => scrollAway(figure, () => bottomOf(figure) - bottom);
  if (topOf(figure) >= innerHeight) return () => {};
  const edge = Math.max(0, bottomOf(all("figcaption", figure)[0] as HTMLElement));
  const table = shownTable(figure);
  const rows = table && topOf(table) < edge - 1 ? landmarksIn(table, edge) : [];
  const place = [...rows, landmark(figure)];
  return () => {
    const mark = place.find(original);
    if (mark) moveTo(original(mark) as Element, mark.top);
  };
}
