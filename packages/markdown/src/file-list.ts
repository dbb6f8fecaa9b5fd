import type { FileList } from "@plandiff/plan";
import type { BlockContent, PhrasingContent, TableRow } from "mdast";
import { inlineCode, text, textWithCode } from "./nodes.ts";

const changeNames = { A: "Add", M: "Modify", D: "Delete" };

/** A list of files as a table. It has a column of notes only if an entry has one. */
export function fileTable({ entries }: FileList): BlockContent {
  const columns = entries.some(({ note }) => note) ? 3 : 2;
  const row = (...cells: PhrasingContent[][]): TableRow => ({
    type: "tableRow",
    children: cells.slice(0, columns).map((children) => ({ type: "tableCell", children })),
  });
  const rows = entries.map(({ letter, path, note = "" }) =>
    row([text(letter ? changeNames[letter] : "May change")], inlineCode(path), textWithCode(note)),
  );
  return {
    type: "table",
    children: [row([text("Change")], [text("Listed file")], [text("Note")]), ...rows],
  };
}
