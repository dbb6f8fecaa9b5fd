import { changedWord, findHidden, type ViewLine } from "@plandiff/core";
import type { ReactElement, ReactNode } from "react";
import { visibleSlice, visibleText } from "./hidden-characters.tsx";
import { tokenClasses, tokenTags } from "./tags.ts";

/** The class of a line that is all one token, such as a comment, and so needs no element inside it. */
export function wholeLineClass({ spans }: ViewLine): string | undefined {
  return spans?.length === 2 ? tokenClasses[spans[1] ?? 0] : undefined;
}

/** Adds a line's coloured tokens to `nodes`, each run of changed words in one `<ins>` or `<del>`. */
export function appendTokens(nodes: ReactNode[], { text, spans, kind }: ViewLine): ReactNode[] {
  if (!spans) {
    nodes.push(visibleText(text));
    return nodes;
  }
  const Mark = kind === "remove" ? "del" : "ins";
  const hidden = findHidden(text);
  let changed: ReactNode[] = [];
  let start = 0;
  let runStart = 0;
  for (let index = 0; index < spans.length; index += 2) {
    const end = spans[index] ?? text.length;
    const style = spans[index + 1] ?? 0;
    const Token = tokenTags[style % changedWord];
    const content = visibleSlice(text, hidden, start, end);
    const token = Token ? <Token key={index}>{content}</Token> : content;
    start = end;
    if (style < changedWord) {
      nodes.push(token);
      runStart = end;
      continue;
    }
    changed.push(token);
    const runEnds = (spans[index + 3] ?? 0) < changedWord;
    if (runEnds) {
      const run = text.slice(runStart, end);
      nodes.push(
        <Mark key={index}>
          {/^[ \t]+$/.test(run) ? visibleWhitespace(run) : unwrapSingle(changed)}
        </Mark>,
      );
      changed = [];
    }
  }
  return nodes;
}

/** Unwraps a list of one node, since React renders a single child faster than a list. */
export function unwrapSingle(nodes: ReactNode[]): ReactNode {
  return nodes.length === 1 ? nodes[0] : nodes;
}

/** Draws a change that is only white space, with different marks for tabs and spaces. */
function visibleWhitespace(run: string): ReactNode {
  return run.match(/\t| +/g)?.map((part, index) => (
    <span key={index} className={part === "\t" ? "i" : "b"}>
      {part}
    </span>
  ));
}

/** One line of coloured code, for use inside `<pre class="plandiff-code">`. */
export function CodeLine({ line }: { line: ViewLine }): ReactElement {
  return <>{appendTokens([], line)}</>;
}
