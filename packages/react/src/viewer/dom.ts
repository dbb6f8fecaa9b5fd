/** Every element under `root` that matches. */
export function all(selector: string, root: ParentNode = document): HTMLElement[] {
  return [...root.querySelectorAll<HTMLElement>(selector)];
}

/** The nearest match at or above a target, which may be a text node or the document. */
export function closest(
  target: EventTarget | null | undefined,
  selector: string,
): HTMLElement | null | undefined {
  const element = target instanceof Element ? target : (target as Node | null)?.parentElement;
  return element?.closest<HTMLElement>(`.plandiff ${selector}`);
}

/** The figure that an element of ours stands in. */
export function figureOf(element: Element): HTMLElement {
  return element.closest(".plandiff") as HTMLElement;
}

/** The rows of a figure's unified view, without those of any table in a note. */
export function unifiedRows(figure: HTMLElement): HTMLElement[] {
  return all(".pd-unified>tbody>tr", figure);
}
