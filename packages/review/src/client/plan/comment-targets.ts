import { codeText } from "@plandiff/html/viewer";
import type { ShownPage } from "../comments/index.ts";
import { cellsOf } from "../comments/places/lines.ts";
import type { PageDiff } from "../comments/places/page.ts";

/** The parts of a rendered plan that take comments. */
export function commentTargets(root: HTMLElement): Omit<ShownPage, "revision"> {
  const diffs = [...root.querySelectorAll<HTMLElement>(".plandiff[data-source]")].map((element) => {
    const { path = "" } = JSON.parse(element.dataset.source ?? "{}");
    return { id: element.id, path, element };
  });
  const listed = [...root.querySelectorAll<HTMLElement>(".pd-entry")].map((element) => ({
    id: element.id,
    path: element.dataset.path ?? "",
    element,
  }));
  return {
    diffs,
    listed,
    header: root.querySelector(".plan-header"),
    prose: [...root.querySelectorAll(".plan-header > h1, .plan-description, .plan-content")],
  };
}

/** The new path of a file that a save has renamed, which is known by having the same lines. */
export function renamedPath(
  path: string,
  before: PageDiff[],
  after: PageDiff[],
): string | undefined {
  const old = before.find((diff) => diff.path === path);
  if (!old || after.some((diff) => diff.path === path)) return undefined;
  const linesOf = (diff: PageDiff): string => cellsOf(diff, "new").map(codeText).join("\n");
  const lines = linesOf(old);
  const arrivals = after.filter((diff) => !before.some((each) => each.path === diff.path));
  const [only, ...more] = arrivals.filter((diff) => linesOf(diff) === lines);
  return lines !== "" && more.length === 0 ? only?.path : undefined;
}
