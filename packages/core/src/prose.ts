/** A run of plain text, or of inline code. */
export interface ProsePart {
  text: string;
  isCode: boolean;
}

/** Reads text that nobody vouches for as paragraphs, in which only backticks mean anything. */
export function splitProse(text: string): ProsePart[][] {
  return text
    .split(/\n\s*\n/)
    .map((paragraph) => paragraph.replace(/\s+/g, " ").trim())
    .filter((paragraph) => paragraph !== "")
    .map((paragraph) =>
      paragraph
        .split(/(?<!`)`([^`]+)`(?!`)/)
        .map((part, index) => ({ text: part, isCode: index % 2 === 1 }))
        .filter((part) => part.text !== ""),
    );
}
