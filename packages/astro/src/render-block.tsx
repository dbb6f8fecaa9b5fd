import type { DiffView, ListView, SnippetView } from "@plandiff/core";
import { Diff, List, Snippet } from "@plandiff/react";
import { renderToStaticMarkup } from "react-dom/server";

/** The part of `Astro.slots` that is needed here. */
interface Slots {
  render(name: string): Promise<string>;
}

// React escapes `<` in text and in attributes, so no user's text can look like this.
const placeholder = /<slot name="(\d+)"><\/slot>/g;
const slotWrapper = /^\s*<div\b[^>]*>(.*)<\/div>\s*$/s;

/** Draws a block with React on the server, around the annotations that Astro has rendered. */
export async function renderBlock(model: string | undefined, slots: Slots): Promise<string> {
  if (model === undefined) {
    throw new Error(
      "plandiff's Block.astro got no `model`. Write <CodeDiff>, <CodeSnippet> or <FileChanges> in an MDX page, " +
        "with `plandiff()` among your integrations; a component that wraps Block.astro passes `model` on.",
    );
  }
  const view: DiffView | SnippetView | ListView = JSON.parse(model);
  if (view.type === "list") return renderToStaticMarkup(<List view={view} />);
  const bodies = await Promise.all(view.annotations.map((_, n) => slots.render(`note${n}`)));
  const placeholders = bodies.map((_, n) => <slot key={String(n)} name={String(n)} />);
  const markup = renderToStaticMarkup(
    view.type === "diff" ? (
      <Diff view={view} bodies={placeholders} />
    ) : (
      <Snippet view={view} bodies={placeholders} />
    ),
  );
  return markup.replace(placeholder, (_, n: string) =>
    String(bodies[Number(n)] ?? "").replace(slotWrapper, "$1"),
  );
}
