/** @jsxImportSource preact */
import { revealHidden, splitProse } from "@plandiff/core";
import type { ComponentChildren, JSX } from "preact";
import { textBlocks } from "./text-blocks.ts";

/** Bold, italic and bare web addresses. A link never has other words, which could disguise it. */
const emphasis =
  /(\*\*[^*\s][^*]*\*\*|(?<![\w*])\*[^*\s][^*]*(?<! )\*(?![\w*])|\bhttps?:\/\/[^\s<>]*[\w/])/;

function emphasize(text: string): ComponentChildren {
  return text.split(emphasis).map((part, at) => {
    const key = String(at);
    if (at % 2 === 0) return part;
    if (part.startsWith("**")) return <strong key={key}>{part.slice(2, -2)}</strong>;
    if (part.startsWith("*")) return <em key={key}>{part.slice(1, -1)}</em>;
    return (
      <a key={key} href={part} target="_blank" rel="noreferrer">
        {part}
      </a>
    );
  });
}

function inline(line: string, hasEmphasis?: boolean): ComponentChildren {
  const parts = splitProse(revealHidden(line)).flat();
  return [
    /^\s*/.exec(revealHidden(line))?.[0],
    parts.map(({ text, isCode }, at) =>
      isCode ? <code key={String(at)}>{text}</code> : hasEmphasis ? emphasize(text) : text,
    ),
  ];
}

/** Shows untrusted text. It interprets line breaks, backticks, code fences and, if asked, emphasis. */
export function Prose({ text, hasEmphasis }: { text: string; hasEmphasis?: boolean }): JSX.Element {
  return (
    <div class="prose">
      {textBlocks(text).map((block, at) =>
        block.type === "code" ? (
          <pre key={String(at)}>{revealHidden(block.code)}</pre>
        ) : (
          <p key={String(at)}>
            {block.lines.map((line, row) => [row > 0 && "\n", inline(line, hasEmphasis)])}
          </p>
        ),
      )}
    </div>
  );
}
