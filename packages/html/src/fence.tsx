import { highlightCode } from "@plandiff/highlight";
import { CodeLine } from "@plandiff/react";
import { Fragment, type ReactNode } from "react";

/** An ordinary code fence, coloured like the diffs around it. */
export function Fence({ code, language }: { code: string; language: string }): ReactNode {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it.
    <pre className="plandiff-code" tabIndex={0}>
      <code>
        {highlightCode(code, language).map((line, index) => (
          <Fragment key={index}>
            {index > 0 && "\n"}
            {line.text && <CodeLine line={line} />}
          </Fragment>
        ))}
      </code>
    </pre>
  );
}
