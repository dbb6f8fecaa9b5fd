/** @jsxImportSource preact */
import { plural, revealHidden } from "@plandiff/core";
import type { JSX } from "preact";

/** A path or a name, with every hidden character spelt out. */
export function oneLine(text: string): string {
  return revealHidden(text).replaceAll("\n", "<U+000A>");
}

/** The last segment of a path, with every hidden character spelt out. */
export function nameOf(path: string): string {
  return oneLine(path.slice(path.slice(0, -1).lastIndexOf("/") + 1));
}

/** Formats a number with thousands separators. */
export const formatCount: (count: number) => string = new Intl.NumberFormat("en").format;

/** Added and removed lines, worded in full for screen readers. */
export function Counts({ added, removed }: { added: number; removed: number }): JSX.Element {
  return (
    <span
      class="counts"
      role="img"
      aria-label={`${plural(added, "line")} added, ${removed} removed`}
    >
      {added > 0 && <span class="added">+{formatCount(added)}</span>}
      {removed > 0 && <span class="removed">-{formatCount(removed)}</span>}
    </span>
  );
}

/** A name that loses its middle when it is too long, so that its extension still shows. */
export function CutName({ name }: { name: string }): JSX.Element {
  const [, start, end] = /^(.*?)(\P{M}?.{0,3}(?:\.[^./]{1,8}){0,2})$/su.exec(name) ?? [];
  return (
    <span class="frame-name">
      <span>{start}</span>
      {end}
    </span>
  );
}
