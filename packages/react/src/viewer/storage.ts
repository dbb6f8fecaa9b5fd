const key = "plandiff:split";
const limit = 50;

// Stands in for the storage where that is blocked.
let revisions: string[] = [];

/** The revisions of the plans that the reader left in split view, oldest first. */
export function splitRevisions(): string[] {
  try {
    revisions = localStorage.getItem(key)?.split(" ") ?? revisions;
  } catch {}
  return revisions;
}

/** Keeps the reader's choice for one revision. Unified is the default, so it needs no entry. */
export function rememberView(revision: string, split: boolean): void {
  revisions = splitRevisions().filter((other) => other !== revision);
  if (split) revisions.push(revision);
  try {
    localStorage.setItem(key, revisions.slice(-limit).join(" "));
  } catch {}
}
