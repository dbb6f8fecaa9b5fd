const focusable = "button, input, [tabindex='0']";

/** Puts new markup in a slot, which is a figure or holds figures. The slot itself stays. */
export function replaceDiff(slot: HTMLElement, html: string): void {
  const template = document.createElement("template");
  template.innerHTML = html;
  const figure = slot.matches(".plandiff") ? template.content.firstElementChild : null;
  for (const { name, value } of figure?.attributes ?? []) slot.setAttribute(name, value);
  slot.replaceChildren(...(figure ?? template.content).childNodes);
  slot.removeAttribute("data-unloaded");
}

/** Gives the function that hands the focus to the control which replaced the one that has it now. */
export function holdFocus(file: HTMLElement): () => void {
  const active = document.activeElement as HTMLElement;
  if (active === file || !file.contains(active)) return () => {};
  const alike = (): HTMLElement[] =>
    [...file.querySelectorAll<HTMLElement>(focusable)].filter(
      (each) => kindOf(each) === kindOf(active) && each.checkVisibility(),
    );
  const index = alike().indexOf(active);
  return () => {
    if (active.isConnected) return;
    file.tabIndex = -1;
    (alike()[index] ?? file).focus({ preventScroll: true });
  };
}

function kindOf(control: HTMLElement): string {
  const { tagName, className, dataset } = control;
  return [tagName, className, control.getAttribute("value"), dataset.gap].join(" ");
}

/** Says below a diff's caption why it cannot be loaded. Without a message, it takes that back. */
export function showLoadError(slot: HTMLElement, message?: string): void {
  const shown = slot.querySelector(".live-load-error");
  if (shown?.textContent === message) return;
  shown?.remove();
  if (message === undefined) return;
  const alert = Object.assign(document.createElement("p"), { className: "live-load-error" });
  alert.role = "alert";
  alert.textContent = message;
  slot.querySelector("figcaption")?.after(alert);
}
