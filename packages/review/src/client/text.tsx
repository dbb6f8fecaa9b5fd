/** @jsxImportSource preact */
import { revealHidden, splitProse } from "@plandiff/core";
import type { ComponentChildren, JSX } from "preact";
import { textBlocks } from "./text-blocks.ts";

function inline(line: string): ComponentChildren {
  const parts = splitProse(revealHidden(line)).flat();
  return [
    /^\s*/.exec(revealHidden(line))?.[0],
    parts.map(({ text, isCode }, at) => (isCode ? <code key={String(at)}>{text}</code> : text)),
  ];
}

/** Shows untrusted text. It interprets only line breaks, backticks and code fences. */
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
