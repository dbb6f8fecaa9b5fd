import { codePointName, findHidden, type HiddenCharacter } from "@plandiff/core";
import type { ReactNode } from "react";

// These would break the line, or not survive HTML parsing. The viewer copies them from `data-code`.
const unsafeInMarkup = /[\p{Cc}\u2028\u2029]/u;

/** Text with each hidden character in a box of its own, where it cannot reorder its neighbours. */
export function visibleText(text: string): ReactNode {
  return visibleSlice(text, findHidden(text), 0, text.length);
}

/**
 * The same for a part of a line. `hidden` comes from the whole line, because whether a character
 * counts as hidden depends on its neighbours.
 */
export function visibleSlice(
  line: string,
  hidden: readonly HiddenCharacter[],
  start: number,
  end: number,
): ReactNode {
  if (hidden.length === 0) return line.slice(start, end);
  const parts: ReactNode[] = [];
  let at = start;
  for (const { character, index } of hidden) {
    if (index < start || index >= end) continue;
    const name = codePointName(character);
    parts.push(
      line.slice(at, index),
      <span key={index} className="u" title={name} data-code={name.slice("U+".length)}>
        {!unsafeInMarkup.test(character) && character}
      </span>,
    );
    at = index + character.length;
  }
  parts.push(line.slice(at, end));
  return parts;
}
