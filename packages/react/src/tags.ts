// Markup that repeats on every line uses custom elements, because they are shorter than
// spans with a class. No script defines these elements, so they behave like spans.

import { tokenKinds } from "@plandiff/core";

const letterOfKind: Record<(typeof tokenKinds)[number], string | undefined> = {
  plain: undefined,
  keyword: "k",
  string: "s",
  comment: "q",
  constant: "d",
  function: "f",
  type: "t",
  tag: "g",
};

/** The class of each kind of token, for a cell that holds nothing else. Plain text has none. */
export const tokenClasses: (string | undefined)[] = tokenKinds.map((kind) => letterOfKind[kind]);

/** The element of each kind of token. */
export const tokenTags: (string | undefined)[] = tokenClasses.map(
  (letter) => letter && `pd-${letter}`,
);

/** An element whose text is visually hidden, but is read by screen readers. */
export const ScreenReaderText = "pd-v" as "span";
