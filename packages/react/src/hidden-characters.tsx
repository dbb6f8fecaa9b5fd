import { codePointName, findHidden } from "@plandiff/core";
import type { ReactNode } from "react";

// These would break the line, or not survive HTML parsing. The viewer copies them from `data-code`.
const unsafeInMarkup = /[\p{Cc}\u2028\u2029]/u;

/** What the box around a hidden character holds: its title, its `data-code` and its text. */
export function hiddenCharacterBox(character: string): Record<"name" | "code" | "content", string> {
  const name = codePointName(character);
  const content = unsafeInMarkup.test(character) ? "" : character;
  return { name, code: name.slice("U+".length), content };
}

/** Text with each hidden character in a box of its own, where it cannot reorder its neighbours. */
export function visibleText(text: string): ReactNode {
  const hidden = findHidden(text);
  if (hidden.length === 0) return text;
  const parts: ReactNode[] = [];
  let at = 0;
  for (const { character, index } of hidden) {
    const { name, code, content } = hiddenCharacterBox(character);
    parts.push(
      text.slice(at, index),
      <span key={index} className="u" title={name} data-code={code}>
        {content}
      </span>,
    );
    at = index + character.length;
  }
  parts.push(text.slice(at));
  return parts;
}
