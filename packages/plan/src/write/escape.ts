import { type ProsePart, revealHidden, splitProse } from "@plandiff/core";

const reference = (character: string): string => `&#${character.codePointAt(0)};`;

/** A string as an attribute's value, with its quotes. */
export function attributeValue(text: string): string {
  // A formatter or MDX itself would change any white space but a single space between words.
  return `"${text.replace(/["&<>{}]|[^\S ]|(?<!\S) | $/g, reference)}"`;
}

/** Escapes plain text as MDX paragraphs. Only inline code keeps its markup. */
export function paragraphs(text: string): string[] {
  return splitProse(revealHidden(text.replaceAll("\r\n", "\n"))).map((parts) =>
    inline(parts.flatMap(addressesAsCode))
      .replace(/^[-+=]/, "\\$&")
      .replace(/^(\d+)([.)])/, "$1\\$2")
      .replace(/^(?=import\b|export\b)./, reference),
  );
}

/** GFM makes a link of a web or mail address however it is escaped, except in code. */
function addressesAsCode(part: ProsePart): ProsePart[] {
  if (part.isCode) return [part];
  return part.text
    .split(/((?:https?:\/\/|www\.)(?:[^\s`]*[^\s`.,;:!?)"'])?|(?<![\w.+-])[\w.+-]+@[\w.-]*[\w-])/i)
    .map((text, index) => ({ text, isCode: index % 2 === 1 }))
    .filter(({ text }) => text !== "");
}

function inline(parts: readonly ProsePart[]): string {
  return parts
    .map(({ text, isCode }, index) => {
      if (!isCode) return escapeText(text);
      // Merge adjacent code spans.
      const mark = (neighbour: number): string => (parts[neighbour]?.isCode ? "" : "`");
      return `${mark(index - 1)}${text}${mark(index + 1)}`;
    })
    .join("");
}

/** Colons and dollars are markup in hosts with directives or maths. */
function escapeText(text: string): string {
  return text.replace(/[\\`*_[\]<>{}&~|#$]|:(?=\S)/g, "\\$&");
}

/** A fence that nothing in its body can close. */
export function fenced(language: string, body: string): string {
  const longest = (body.match(/`{3,}/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const marks = "`".repeat(longest + 1);
  return `${marks}${language}\n${body}${marks}`;
}
