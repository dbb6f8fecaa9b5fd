import { codePointName, hiddenCharacter } from "@plandiff/core";
import type { ReactNode } from "react";

const aroundHidden = new RegExp(`(${hiddenCharacter.source})`, "u");

// The others would break the line, or not survive HTML parsing. The viewer reads `data-code`.
const safeInMarkup = /\p{Cf}/u;

/** Text with each hidden character in a box of its own, where it cannot reorder its neighbours. */
export function visibleText(text: string): ReactNode {
  if (!hiddenCharacter.test(text)) return text;
  const parts: ReactNode[] = [];
  for (const [index, part] of text.split(aroundHidden).entries()) {
    parts.push(
      index % 2 === 0 ? (
        part
      ) : (
        <span key={index} className="u" data-code={codePointName(part).slice("U+".length)}>
          {safeInMarkup.test(part) && part}
        </span>
      ),
    );
  }
  return parts;
}
