import type { Outline } from "./outline.ts";

const headings = ".plan-content :is(h2, h3)[id]:not(.plandiff *, [data-footnotes] *)";

/** Reads the outline of the plan that is on the page. */
export function readOutline(): Outline {
  const sections = [...document.querySelectorAll(headings)].map((heading) => ({
    id: heading.id,
    label: heading.textContent,
    level: Number(heading.tagName[1]),
  }));
  const files = document.querySelector<HTMLDataElement>(".plan > data")?.value ?? "[]";
  return { sections, files: JSON.parse(files) };
}
