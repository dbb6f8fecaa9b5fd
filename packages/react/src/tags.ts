// What repeats on every line is an element of our own, since a class costs React as much to write
// as the element that bears it. No script defines them, so they are spans in all but name.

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
export const tokenTags = tokenClasses.map((letter) => letter && `pd-${letter}`) as (
  | "span"
  | undefined
)[];

/** Text for screen readers alone. */
export const Spoken = "pd-v" as "span";
