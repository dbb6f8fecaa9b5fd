/** A paragraph's lines, or the content of a fence. */
export type TextBlock = { type: "lines"; lines: string[] } | { type: "code"; code: string };

/** Reads text as paragraphs and fenced code. A fence that is left open runs to the end. */
export function textBlocks(text: string): TextBlock[] {
  const blocks: TextBlock[] = [];
  let lines: string[] = [];
  let fence: { indent: RegExp; closing: RegExp } | undefined;
  const flush = (): void => {
    if (lines.length > 0) {
      blocks.push(fence ? { type: "code", code: lines.join("\n") } : { type: "lines", lines });
    }
    lines = [];
  };
  for (const line of text.split(/\r?\n/)) {
    const opening = /^( *)(`{3,}(?!.*`)|~{3,})/.exec(line);
    if (fence?.closing.test(line.trim())) {
      flush();
      fence = undefined;
    } else if (fence) lines.push(line.replace(fence.indent, ""));
    else if (opening) {
      flush();
      fence = {
        indent: new RegExp(`^ {0,${opening[1]?.length}}`),
        closing: new RegExp(`^${opening[2]}+$`),
      };
    } else if (line.trim() === "") flush();
    else lines.push(line);
  }
  flush();
  return blocks;
}
