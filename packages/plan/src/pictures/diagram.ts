import { codePointName, replaceHidden } from "@plandiff/core";
import type { Code } from "mdast";
import { type PeleError, renderAsync } from "pele/lazy";
import type { Diagram } from "../model.ts";
import { type Document, report } from "../source/document.ts";
import { lineEnd, nextLineStart, type Span, spanOf } from "../source/span.ts";

const options = {
  links: false,
  images: false,
  // A Gantt chart would mark today, and so differ from one build to the next.
  now: 0,
};

/** Draws a Mermaid fence, or warns at the line where it is broken. */
export async function drawDiagram(document: Document, fence: Code): Promise<Diagram | undefined> {
  const text = replaceHidden(fence.value.replace(/\r\n?/g, "\n"), (character) =>
    /\p{Bidi_Control}/u.test(character) ? character : codePointName(character),
  );
  try {
    const { svg, width, height } = await renderAsync(text, options);
    return { svg, width, height };
  } catch (error) {
    const { message, line = 0 } = error as PeleError;
    const fenceLine = Math.min(line, text.split("\n").length);
    // A syntax error's message first quotes the line, which the report shows anyway.
    const reason = message.split("\n").at(-1)?.replace(/\.$/, "");
    report(document, lineOfFence(document.source, fence, fenceLine), {
      rule: "broken-diagram",
      message: `Found a diagram that cannot be drawn (${reason}), expected valid Mermaid`,
      hint: "The page shows the diagram's source instead.",
      ...(fenceLine > 0 && { fenceLine }),
    });
    return undefined;
  }
}

/** Line 0 is the one that opens the fence. */
function lineOfFence(source: string, fence: Code, line: number): Span {
  let { start } = spanOf(fence);
  for (let passed = 0; passed < line; passed++)
    start = nextLineStart(source, lineEnd(source, start));
  return { start, end: lineEnd(source, start) };
}
