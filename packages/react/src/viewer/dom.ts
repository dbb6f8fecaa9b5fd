/** Every element under `root` that matches. */
export function all(selector: string, root: ParentNode = document): HTMLElement[] {
  return [...root.querySelectorAll<HTMLElement>(selector)];
}

/** The nearest match at or above an event's target, which may be the document. */
export function closest(
  target: EventTarget | null | undefined,
  selector: string,
): HTMLElement | null {
  return target instanceof Element ? target.closest<HTMLElement>(`.plandiff ${selector}`) : null;
}

/** The plandiff figure that contains an element. */
export function figureOf(element: Element): HTMLElement {
  return element.closest(".plandiff") as HTMLElement;
}

/** The rows of a figure's unified view, without those of any table in an annotation. */
export function unifiedRows(figure: HTMLElement): HTMLElement[] {
  return all(".pd-unified>tbody>tr", figure);
}

/** Opens each `<details>` that an element is in. */
export function openDisclosures(element: Element): void {
  const details = element.parentElement?.closest("details");
  if (!details) return;
  details.open = true;
  openDisclosures(details);
}
