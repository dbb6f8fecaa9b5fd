import { FigureLine } from "@plandiff/html/viewer";
import type { Anchor, Location } from "../../../comments/protocol.ts";
import {
  cellsIn,
  describeLines,
  findLines,
  haveQuote,
  type Lines,
  type LinesAnchor,
} from "./lines.ts";
import { diffAround, elementAt, type PageDiff, page } from "./page.ts";
import { findProse, type ProseText } from "./prose.ts";

/** Where the page shows a thread or a draft. */
export interface Place {
  label: string;
  /** The node that it follows. Without one, it goes below the page's header. */
  after?: Node;
  diff?: PageDiff;
  /** What it is on, if that is on the page. */
  lines?: Lines & { cells: HTMLElement[]; areAdded: boolean };
  range?: Range;
  /** Whether its text is gone. */
  isOutdated?: boolean;
}

/**
 * Decides where something goes. `location` is the server's word for the revision on the screen.
 * Without it, as for a draft or between two updates, the page looks for the quote itself.
 */
export function placeOf(
  anchor: Anchor,
  location: Location | undefined,
  prose: () => ProseText,
): Place {
  const isOutdated = location?.type === "outdated";
  if (anchor.type === "review") return { label: "Whole review" };
  if (anchor.type === "prose") {
    // The page has the last word, since it shows text that the source lacks, such as that of raw HTML.
    const range = findProse(anchor, prose());
    if (!range) return { label: "Passage", isOutdated: isOutdated || !location };
    const diff = diffAround(range.endContainer);
    return { label: "Passage", range, diff, after: endOfBlock(range.endContainer) };
  }
  const { diffs, listed = [] } = page;
  const targets = anchor.listed ? [...listed, ...diffs] : [...diffs, ...listed];
  const diff =
    location && "diff" in location
      ? targets.find(({ id }) => id === location.diff)
      : targets.find(({ path }) => path === anchor.path);
  const atTop = { diff, after: diff && startOf(diff) };
  if (anchor.type === "file") {
    return { ...atTop, label: anchor.listed ? "Listed path" : "Whole file", isOutdated: !diff };
  }

  const known = location?.type === "lines" ? location : undefined;
  const onLines = isOutdated
    ? undefined
    : placeOnLines(anchor, known && diff ? { ...known, diff } : findLines(anchor));
  const label = describeLines(anchor.side, anchor.quote.length, known?.start, known?.end);
  const isGone = isOutdated || (!location && isLoaded(anchor.path));
  return onLines ?? { ...atTop, label, isOutdated: isGone };
}

/** A diff that is yet to be loaded again may have other lines than the server counted. */
function placeOnLines(anchor: LinesAnchor, lines: Lines | undefined): Place | undefined {
  const cells = lines ? cellsIn(lines) : [];
  const shown = cells.map((cell) => new FigureLine(cell));
  const [first, last] = [shown[0], shown.at(-1)];
  if (!lines || !first || !last || !haveQuote(cells, anchor)) return undefined;
  const { side, diff } = lines;
  return {
    label: describeLines(side, cells.length, first.number(side), last.number(side)),
    // The split view is built from rows that have their annotations right after them.
    after: last.lastRow,
    diff,
    lines: { ...lines, cells, areAdded: shown.every(({ kind }) => kind === "added") },
  };
}

function isLoaded(path: string): boolean {
  const own = page.diffs.filter((diff) => diff.path === path);
  return !own.some(({ element }) => element.querySelector("[data-unloaded] > figcaption"));
}

function startOf({ element }: PageDiff): Element | undefined {
  const findings = element.querySelector(".live-findings");
  return findings ?? element.querySelector("figcaption, .pd-row") ?? undefined;
}

/** The node after which a card can stand without breaking up the block that some text is in. */
function endOfBlock(text: Node): Node | undefined {
  const parent = elementAt(text);
  const block =
    parent.closest(".plandiff tr.m") ?? parent.closest(".plan-content > *, .plan-content li");
  if (!block?.matches("li")) return block ?? undefined;
  const isOwn = (node: Node): boolean =>
    !(node instanceof Element && node.matches(".comment-slot"));
  return [...block.childNodes].findLast(isOwn);
}
