import { all, closest, figureOf } from "./dom.ts";

const coveredLine = ":is([data-old],[data-new])";

let hovered: EventTarget | null | undefined;
let active: HTMLElement[] = [];

function covers({ dataset: { side, start, end } }: HTMLElement, line: HTMLElement): boolean {
  const number = Number(line.dataset[side as string]);
  return number >= Number(start) && number <= Number(end);
}

function withItsLines(card: HTMLElement): HTMLElement[] {
  return [card, ...all(coveredLine, figureOf(card)).filter((line) => covers(card, line))];
}

/** A card, or the cards that cover a line, with all of their lines. */
function pairedWith(target: EventTarget | null | undefined): HTMLElement[] {
  const card = closest(target, ".pd-card");
  if (card) return withItsLines(card);
  const line = closest(target, coveredLine);
  const cards = line ? all(".pd-card", figureOf(line)).filter((each) => covers(each, line)) : [];
  return cards.flatMap(withItsLines);
}

/** Highlights what goes with the element under the pointer, and with the one that has focus. */
export function highlightAnnotation({ type, target }: Event): void {
  if (type === "pointerover") hovered = target;
  if (type === "pointerout") hovered = null;
  for (const element of active) delete element.dataset.active;
  active = [hovered, document.activeElement].flatMap(pairedWith);
  for (const element of active) element.dataset.active = "";
}
