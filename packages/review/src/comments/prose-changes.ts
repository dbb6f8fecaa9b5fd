import { revealHidden } from "@plandiff/core";
import { type ListEntry, listEntries, type Plan } from "@plandiff/plan";
import { diffArrays, diffWordsWithSpace } from "diff";
import { passagesOf } from "./passages.ts";
import type { ProseChange } from "./protocol.ts";

/** A passage that needs more edits than this is shown as replaced. */
const maxEditLength = 2000;

/** The passages of prose that differ between two revisions of a plan, each as a word diff. */
export function proseChanges(earlier: Plan, later: Plan): ProseChange[] {
  const changes: ProseChange[] = [];
  let [removed, added]: string[][] = [[], []];
  const endRun = (): void => {
    const [from = "", to = ""] = [removed, added].map((passages) => passages?.join("\n"));
    if (from || to) changes.push(wordDiff(from, to));
    [removed, added] = [[], []];
  };
  for (const part of diffArrays(passagesBeside(earlier, later), passagesBeside(later, earlier))) {
    if (part.removed) removed = part.value;
    else if (part.added) added = part.value;
    else endRun();
  }
  endRun();
  return changes;
}

function wordDiff(from: string, to: string): ProseChange {
  const parts = diffWordsWithSpace(from, to, { maxEditLength }) ?? [
    { value: from, removed: true, added: false },
    { value: to, removed: false, added: true },
  ];
  return parts.map(({ value, added, removed }) => ({
    kind: added ? "added" : removed ? "removed" : "same",
    text: revealHidden(value),
  }));
}

/** An entry that only one plan has is in the difference of their lists, which lacks only its note. */
function passagesBeside(plan: Plan, other: Plan): string[] {
  const keyOf = ({ letter, path }: ListEntry): string => `${letter} ${path}`;
  const shared = new Set(listEntries(other).map(keyOf));
  return passagesOf(plan, (entry) => Boolean(entry.note) || shared.has(keyOf(entry)));
}
