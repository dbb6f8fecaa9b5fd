import type { Nodes } from "mdast";
import { sketchesOf } from "./inferred/labels.ts";
import type { Plan } from "./model.ts";

/** What a sketch's caption says. */
export type ShownSketch = ReturnType<typeof sketchesOf>[number];

/** Extensions and names of languages. A fence of one family is not part of a file of another. */
const families = [
  /^(?:[cm]?[jt]sx?|javascript|typescript)$/i,
  /^json[c5]?$/i,
  /^ya?ml$/i,
  /^toml$/i,
  /^(?:py|python)$/i,
  /^(?:rs|rust)$/i,
  /^(?:exs?|elixir)$/i,
  /^go$/i,
  /^s?css$/i,
];

/** A plan's sketches by their fence. One whose language belies its label has no path. */
export function shownSketches(plan: Plan): Map<Nodes, ShownSketch> {
  const familyOf = (name: string): RegExp | undefined => families.find((each) => each.test(name));
  return new Map(
    sketchesOf(plan).map((sketch) => {
      const written = familyOf(sketch.node.lang ?? "");
      const labelled = familyOf(sketch.path?.split(".").at(-1) ?? "");
      const differs = written && labelled && written !== labelled;
      return [sketch.node, differs ? { ...sketch, path: undefined } : sketch];
    }),
  );
}
