import type { Hunk } from "@plandiff/core";

const maxLength = 80;

/**
 * Gives each `@@` line the text that git would: the nearest line above the hunk that starts like a
 * name. `oldText` has a character for each byte, and no UTF-8 sequence in it is cut in two.
 */
export function addSections(hunks: readonly Hunk[], oldText: string): void {
  let [line, at, sectionAt] = [1, 0, -1];
  const startsName = /[A-Za-z_$]/y;
  for (const { header } of hunks) {
    if (!header) continue;
    for (; line < header.oldStart; line++) {
      startsName.lastIndex = at;
      if (startsName.test(oldText)) sectionAt = at;
      at = oldText.indexOf("\n", at) + 1;
    }
    if (sectionAt >= 0) header.section = sectionText(oldText, sectionAt);
  }
}

function sectionText(text: string, start: number): string {
  let end = Math.min(text.indexOf("\n", start), start + maxLength);
  while ((text.charCodeAt(end) & 0xc0) === 0x80) end--;
  return text.slice(start, end).replace(/[ \t\r]+$/, "");
}
