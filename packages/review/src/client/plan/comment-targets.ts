import type { ShownPage } from "../comments/index.ts";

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
