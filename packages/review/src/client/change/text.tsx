/** @jsxImportSource preact */
import { plural, revealHidden, splitProse } from "@plandiff/core";
import type { ComponentChildren, JSX } from "preact";
import { textBlocks } from "./text-blocks.ts";

/** A path or a name, with every hidden character spelt out. */
export function oneLine(text: string): string {
  return revealHidden(text).replaceAll("\n", "<U+000A>");
}

/** The last segment of a path, with every hidden character spelt out. */
export function nameOf(path: string): string {
  return oneLine(path.slice(path.lastIndexOf("/") + 1));
}

/** Formats a number with thousands separators. */
export const formatCount: (count: number) => string = new Intl.NumberFormat("en").format;

function inline(line: string): ComponentChildren {
  const parts = splitProse(revealHidden(line)).flat();
  return [
    /^\s*/.exec(revealHidden(line))?.[0],
    parts.map(({ text, isCode }, at) => (isCode ? <code key={String(at)}>{text}</code> : text)),
  ];
}

/** Shows untrusted text. Only line breaks, backticks and code fences are interpreted. */
export function Prose({ text }: { text: string }): JSX.Element {
  return (
    <div class="prose">
      {textBlocks(text).map((block, at) =>
        block.type === "code" ? (
          <pre key={String(at)}>{revealHidden(block.code)}</pre>
        ) : (
          <p key={String(at)}>{block.lines.map((line, row) => [row > 0 && "\n", inline(line)])}</p>
        ),
      )}
    </div>
  );
}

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
