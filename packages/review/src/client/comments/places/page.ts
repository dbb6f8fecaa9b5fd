/** A diff, a snippet or an entry of a list that takes comments. */
export interface PageDiff {
  /** What the server calls it. */
  id: string;
  path: string;
  /** Its figure, or an element around its figures. */
  element: HTMLElement;
}

/** What a live page has on the screen. */
export interface ShownPage {
  revision: string;
  diffs: PageDiff[];
  /** The entries of a plan's lists. */
  listed?: PageDiff[];
  /** Ends with the standing verdicts, and the threads that have no other place. */
  header: Element | null;
  /** The elements whose text takes comments, in the page's order. */
  prose: Element[];
}

/** The page as it was last drawn. */
export const page: ShownPage = { revision: "", diffs: [], header: null, prose: [] };

/** The diff that a node is part of. */
export function diffAround(node: Node): PageDiff | undefined {
  return page.diffs.find(({ element }) => element.contains(node));
}

/** A node if it is an element, or else its parent. */
export function elementAt(node: Node): Element {
  return node instanceof Element ? node : (node.parentElement as Element);
}
