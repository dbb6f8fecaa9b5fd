import { posix } from "node:path";
import { createDocument, type Plan, pointAt } from "@plandiff/plan";
import type { Nodes } from "mdast";
import type { PlanPassage } from "../protocol.ts";

/**
 * Finds the section of a plan that names each of some files. A file's name alone counts if no other
 * of the files has it. The plan's lists do not count, since they say nothing about a file.
 */
export function passagesNaming(plan: Plan, paths: readonly string[]): Map<string, PlanPassage> {
  const sections = sectionsOf(plan);
  const names = [...new Set(paths)].map((path) => posix.basename(path));
  const found = new Map<string, PlanPassage>();
  for (const path of paths) {
    const name = posix.basename(path);
    const isOwnName = name.includes(".") && names.indexOf(name) === names.lastIndexOf(name);
    const passage = mostAbout(path, sections) ?? (isOwnName && mostAbout(name, sections));
    if (passage) found.set(path, passage);
  }
  return found;
}

/** A plan often starts with an overview of all its files, so a section with code comes first. */
function mostAbout(path: string, sections: readonly PlanPassage[]): PlanPassage | undefined {
  const escaped = path.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
  const mention = new RegExp(`(?<![\\w./-])(?:\\.?/)?${escaped}(?![\\w/-]|\\.\\w)`);
  const naming = sections.filter(({ heading, text }) => mention.test(`${heading}\n${text}`));
  return (
    naming.find(({ heading }) => mention.test(heading)) ??
    naming.find(({ text }) => text.includes("```")) ??
    naming[0]
  );
}

function sectionsOf({ source, tree, lists }: Plan): PlanPassage[] {
  const sections: PlanPassage[] = [{ heading: "", line: 1, text: "" }];
  const document = createDocument(source);
  for (const node of tree.children) {
    const [start, end] = [node.position?.start.offset, node.position?.end.offset];
    if (start === undefined) continue;
    // A tree's own line numbers leave out the lines of its fences.
    const { line } = pointAt(document, start);
    if (lists.some((list) => list.line === line)) continue;
    const last = sections.at(-1) as PlanPassage;
    if (node.type === "heading") sections.push({ heading: wordsOf(node), line, text: "" });
    else last.text += `${source.slice(start, end)}\n\n`;
  }
  return sections;
}

/** The text of a plan's first heading of the top level. */
export function firstHeading({ tree }: Plan): string | undefined {
  const heading = tree.children.find((node) => node.type === "heading" && node.depth === 1);
  return heading && wordsOf(heading);
}

function wordsOf(node: Nodes): string {
  if ("children" in node) return node.children.map(wordsOf).join("");
  return "value" in node ? node.value : "";
}
