import { lasting } from "./browser-storage.ts";

const key = "plandiff:split";
const limit = 50;

/** The revisions of the plans that the reader left in split view, oldest first. */
function splitRevisions(): string[] {
  return lasting.get(key)?.split(" ") ?? [];
}

/** Whether the reader left a figure's plan in split view. */
export function isSplit(figure: HTMLElement): boolean {
  return splitRevisions().includes(figure.dataset.revision as string);
}

/** Keeps the choice for a figure's plan. Unified is the default, so it needs no entry. */
export function rememberView(figure: HTMLElement, split: boolean): void {
  const revision = figure.dataset.revision as string;
  const revisions = splitRevisions().filter((other) => other !== revision);
  if (split) revisions.push(revision);
  lasting.set(key, revisions.slice(-limit).join(" "));
}
