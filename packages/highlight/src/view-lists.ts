import type { ListView } from "@plandiff/core";
import { contentHash, type FileList, type Plan, planRevision } from "@plandiff/plan";

/** A list of a plan, and all that is needed to draw it. Their entries are in the same order. */
export interface ViewedList {
  list: FileList;
  view: ListView;
}

const statuses = { A: "added", M: "modified", D: "deleted" } as const;

/** Prepares a plan's lists. An entry's id outlasts any edit but one of its path. */
export function viewLists(plan: Plan, revision = planRevision(plan)): ViewedList[] {
  const uses = new Map<string, number>();
  const idOf = (text: string): string => {
    const key = contentHash(text).slice(0, 7);
    const use = (uses.get(key) ?? 0) + 1;
    uses.set(key, use);
    return `f${key}${use > 1 ? `x${use}` : ""}-${revision.slice(0, 4)}`;
  };
  return plan.lists.map((list) => {
    const id = idOf(`list\n${list.fence.text}`);
    const entries = list.entries.map(({ letter, path, note }) => ({
      id: idOf(path),
      path,
      status: letter && statuses[letter],
      note,
    }));
    return { list, view: { type: "list", id, entries } };
  });
}
