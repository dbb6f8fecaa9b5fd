import type { ShownPage } from "../comments/index.ts";

/** The parts of a rendered plan that take comments. */
export function commentTargets(root: HTMLElement): Omit<ShownPage, "revision"> {
  const diffs = [...root.querySelectorAll<HTMLElement>(".plandiff")].map((element) => {
    const { path = "" } = JSON.parse(element.dataset.source ?? "{}");
    return { id: element.id, path, element };
  });
  return {
    diffs,
    header: root.querySelector(".plan-header"),
    prose: [...root.querySelectorAll(".plan-header > h1, .plan-description, .plan-content")],
  };
}
