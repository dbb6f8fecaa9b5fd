import type { DiffView, LineRange, Side } from "@plandiff/core";
import { formatHunkHeader } from "@plandiff/diff";
import { Fragment, memo, type ReactElement, type ReactNode } from "react";
import { indexAnnotations } from "./annotation-index.ts";
import type { LineEndings } from "./line-endings.ts";
import { NoteCard } from "./note-card.tsx";
import {
  cellsHtml,
  headerCellHtml,
  type RowAttributes,
  type RowOptions,
  rowAttributes,
  rowsHtml,
} from "./row-html.ts";
import { ScreenReaderText } from "./tags.ts";

interface CodeTableProps {
  hunks: DiffView["hunks"];
  /** The sides whose line numbers are shown. */
  gutters: [] | ["new"] | ["old", "new"];
  endings: LineEndings;
  annotations: LineRange[];
  notes: ReactNode[];
}

const gutterTitle: Record<Side, string> = { old: "Old line", new: "New line" };

interface MarkupProps extends RowAttributes {
  as: "tbody" | "tr";
  html: string;
}

// Without `memo`, React 19 writes the markup again on every render, which drops the reader's
// selection and the viewer's marks.
const Markup = memo(({ as: Tag, html, ...attributes }: MarkupProps) => (
  <Tag {...attributes} dangerouslySetInnerHTML={{ __html: html }} suppressHydrationWarning />
));

interface HunkProps {
  hunk: DiffView["hunks"][number];
  options: RowOptions;
  notes: ReactNode[];
}

/**
 * A hunk is one `<tbody>`. React cannot put markup beside an element, so a hunk with notes takes
 * one string for each row, and any other hunk takes one in all.
 */
function HunkBody({ hunk: { header, lines }, options, notes }: HunkProps): ReactElement {
  const headerCell = header && headerCellHtml(formatHunkHeader(header), options);
  const notesAfter = lines.map((line) => options.annotations.endingOn(line));
  if (notesAfter.every((ranges) => ranges.length === 0)) {
    const headerRow = headerCell ? `<tr class="h">${headerCell}</tr>` : "";
    return <Markup as="tbody" html={headerRow + rowsHtml(lines, options)} />;
  }
  return (
    <tbody>
      {headerCell && <Markup as="tr" className="h" html={headerCell} />}
      {lines.map((line, position) => (
        <Fragment key={position}>
          <Markup as="tr" {...rowAttributes(line, options)} html={cellsHtml(line, options)} />
          {notesAfter[position]?.[0] && (
            <tr className="m">
              <td colSpan={options.gutters.length + 1}>
                {notesAfter[position].map((range) => (
                  <NoteCard key={range.index} range={range}>
                    {notes[range.index]}
                  </NoteCard>
                ))}
              </td>
            </tr>
          )}
        </Fragment>
      ))}
    </tbody>
  );
}

/** The unified view: every line in the diff's own order, with each note after its last line. */
export function CodeTable(props: CodeTableProps): ReactElement {
  const { hunks, gutters, endings, annotations, notes } = props;
  const options = { gutters, endings, annotations: indexAnnotations(annotations) };
  return (
    <table className="pd-unified">
      <thead>
        <tr>
          {gutters.map((side) => (
            <th key={side} scope="col" className="n">
              <ScreenReaderText>{gutters.length > 1 ? gutterTitle[side] : "Line"}</ScreenReaderText>
            </th>
          ))}
          <th scope="col">
            <ScreenReaderText>Code</ScreenReaderText>
          </th>
        </tr>
      </thead>
      {hunks.map((hunk, position) => (
        <HunkBody key={position} hunk={hunk} options={options} notes={notes} />
      ))}
    </table>
  );
}
