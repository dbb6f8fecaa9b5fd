import type { Part } from "../comments/index.ts";

/** What each part looked like as it came from the server, before any script touched it. */
const markups = new WeakMap<Node, string>();

/**
 * Brings the page to new markup. A part that is the same stays untouched, and so keeps its focus,
 * selection and measured height.
 */
export function patchPlan(root: HTMLElement, html: string): void {
  const template = document.createElement("template");
  template.innerHTML = html;
  patchChildren(root, template.content);
}

/** The plan's header and blocks. */
export function partsOf(root: HTMLElement): Part[] {
  return [...root.querySelectorAll(".plan-header, .plan-content > *")].flatMap((element) => {
    const markup = markups.get(element);
    if (markup === undefined) return [];
    // A figure's id starts with a hash of its lines, which a folded one does not come with.
    const figures = [element, ...element.querySelectorAll(".plandiff")]
      .filter((each) => each.matches(".plandiff"))
      .map(({ id }) => id.split("-")[0]);
    return { element, key: figures + markup.replace(/<[^>]*>/g, withoutIds) };
  });
}

/** Ids, and what refers to them, change with the rest of the plan. */
function withoutIds(tag: string): string {
  return tag.replace(/ (?!href="[^#]|src=|alt=|title=|checked=|start=)[\w-]+="[^"]*"/g, "");
}

function patchChildren(parent: Element, fresh: ParentNode): void {
  const unused = new Map<string | undefined, ChildNode[]>();
  for (const node of parent.childNodes) {
    const markup = markups.get(node);
    if (!unused.get(markup)?.push(node)) unused.set(markup, [node]);
  }
  const wanted = [...fresh.childNodes].map((node) => {
    if (!(node instanceof Element)) return node;
    const isFrame = node.matches(".plan, .plan-content");
    const part = isFrame ? (node.cloneNode() as Element) : node;
    const markup = part.outerHTML;
    const kept = unused.get(markup)?.shift() ?? part;
    markups.set(kept, markup);
    if (isFrame) patchChildren(kept as Element, node);
    return kept;
  });

  for (const node of [...unused.values()].flat()) node.remove();
  let next = parent.firstChild;
  for (const node of wanted) {
    if (node === next) next = next.nextSibling;
    else parent.insertBefore(node, next);
  }
}
