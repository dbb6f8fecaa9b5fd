import { revealHidden, splitProse } from "@plandiff/diff";

const reference = (character: string): string => `&#${character.codePointAt(0)};`;

/** A string as an attribute's value, with its quotes. */
export function attributeValue(text: string): string {
  // A formatter or MDX itself would change any white space but a single space between words.
  return `"${text.replace(/["&<>{}]|[^\S ]|(?<!\S) | $/g, reference)}"`;
}

/** Any text as paragraphs of MDX. Only inline code stays markup. */
export function paragraphs(text: string): string[] {
  return splitProse(revealHidden(text.replaceAll("\r\n", "\n"))).map((parts) =>
    parts
      .map(({ text, isCode }) => (isCode ? `\`${text}\`` : escapeText(text)))
      .join("")
      .replace(/^[-+=]/, "\\$&")
      .replace(/^(\d+)([.)])/, "$1\\$2")
      .replace(/^(?=import\b|export\b)./, reference),
  );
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
