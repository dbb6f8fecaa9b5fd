import { type Expansion, expandContext, type Gap, type LineRun } from "@plandiff/diff";
import { renderChangedFile } from "@plandiff/html";
import type { FileMarkup } from "../protocol.ts";
import type { FileTexts } from "./file-texts.ts";
import type { ListedFile } from "./views.ts";

/** Renders a file of the change, with as much context as the reader has asked for. */
export function fileMarkup(
  { file, entry, notes, figure, diff, surroundedBy }: ListedFile,
  revision: string,
  texts: FileTexts,
  expansion: Expansion | undefined,
): FileMarkup {
  let gaps: Gap[] = [];
  let extra: LineRun[] = [];
  const shown = { ...file, figure, diff };
  const html = renderChangedFile(shown, revision, notes?.annotations ?? [], (diff) => {
    const around = surroundedBy && texts.around(surroundedBy, diff);
    if (!around) return diff;
    const expanded = expandContext(diff, around, expansion ?? []);
    ({ gaps, extra } = expanded);
    return expansion ? expanded.diff : diff;
  });
  return { key: entry.key, html, gaps, extra };
}
