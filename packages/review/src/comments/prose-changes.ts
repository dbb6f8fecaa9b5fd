import { revealHidden } from "@plandiff/core";
import { allBlocks, type Plan } from "@plandiff/plan";
import { diffArrays, diffWordsWithSpace } from "diff";
import type { Nodes } from "mdast";
import type { ProseChange } from "./protocol.ts";

const passageTypes = new Set([
  "paragraph",
  "heading",
  "table",
  "code",
  "yaml",
  "definition",
  "html",
  "text",
  "inlineCode",
  "link",
]);
/** A passage that needs more edits than this is shown as replaced. */
const maxEditLength = 2000;

/** The passages of prose that differ between two revisions of a plan, each as a word diff. */
export function proseChanges(earlier: Plan, later: Plan): ProseChange[] {
  const changes: ProseChange[] = [];
  let [removed, added]: string[][] = [[], []];
  const endRun = (): void => {
    const [from = "", to = ""] = [removed, added].map((passages) => passages?.join("\n\n"));
    if (from || to) changes.push(wordDiff(from, to));
    [removed, added] = [[], []];
  };
  for (const part of diffArrays(passagesOf(earlier), passagesOf(later))) {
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

/** The source of all that is not a diff, so that a link's new address shows too. */
function passagesOf(plan: Plan): string[] {
  const diffs = new Set(
    allBlocks(plan).flatMap(({ type, fence }) => (type === "diff" ? fence.span.start : [])),
  );
  const visit = (node: Nodes): string[] => {
    const [start = 0, end = 0] = [node.position?.start.offset, node.position?.end.offset];
    if (node.type === "code" && diffs.has(start)) return [];
    // A one-line annotation is a paragraph with its tag, whose `lines` is no prose.
    const holdsTag =
      "children" in node && node.children.some(({ type }) => type === "mdxJsxTextElement");
    if ("children" in node && (holdsTag || !passageTypes.has(node.type)))
      return node.children.flatMap(visit);
    const text = plan.source.slice(start, end).replaceAll("\r\n", "\n");
    // Rewrapping a paragraph changes nothing.
    return text.trim() ? [node.type === "paragraph" ? text.replace(/\s+/g, " ") : text] : [];
  };
  return visit(plan.tree);
}
