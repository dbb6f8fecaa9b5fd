import { highlightCode } from "@plandiff/highlight";
import { codeHtml } from "@plandiff/react";
import type { ReactNode } from "react";

/** An ordinary code fence, coloured like the diffs around it. */
export function Fence({ code, language }: { code: string; language: string }): ReactNode {
  const html = highlightCode(code, language).map(codeHtml).join("\n");
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it.
    <pre className="plandiff-code" tabIndex={0}>
      <code dangerouslySetInnerHTML={{ __html: html }} />
    </pre>
  );
}
