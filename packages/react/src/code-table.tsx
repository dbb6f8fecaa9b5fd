import type { DiffView, LineRange, Side } from "@plandiff/core";
import { formatHunkHeader } from "@plandiff/diff";
import { Fragment, memo, type ReactElement, type ReactNode } from "react";
import { AnnotationCard } from "./annotation-card.tsx";
import { indexAnnotations } from "./annotation-index.ts";
import type { LineEndings } from "./line-endings.ts";
import { groupRows } from "./row-groups.ts";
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
  bodies: ReactNode[];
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

type Hunk = DiffView["hunks"][number];

/** A hunk in groups of lines, of which the first has its header. */
function groupsOf({ header, lines }: Hunk): Hunk[] {
  const groups: Hunk[] = [{ header, lines: lines.slice(0, groupRows) }];
  for (let start = groupRows; start < lines.length; start += groupRows) {
    groups.push({ lines: lines.slice(start, start + groupRows) });
  }
  return groups;
}

interface RowGroupProps {
  group: Hunk;
  options: RowOptions;
  bodies: ReactNode[];
}

/**
 * React cannot put markup beside an element, so an annotated group takes one string for each row,
 * and any other group takes one in all.
 */
function RowGroup({ group: { header, lines }, options, bodies }: RowGroupProps): ReactElement {
  const headerCell = header && headerCellHtml(formatHunkHeader(header), options);
  const annotationsAfter = lines.map((line) => options.annotations.endingOn(line));
  if (annotationsAfter.every((ranges) => ranges.length === 0)) {
    const headerRow = headerCell ? `<tr class="h">${headerCell}</tr>` : "";
    return <Markup as="tbody" html={headerRow + rowsHtml(lines, options)} />;
  }
  return (
    <tbody>
      {headerCell && <Markup as="tr" className="h" html={headerCell} />}
      {lines.map((line, position) => (
        <Fragment key={position}>
          <Markup as="tr" {...rowAttributes(line, options)} html={cellsHtml(line, options)} />
          {annotationsAfter[position]?.[0] && (
            <tr className="m">
              <td colSpan={options.gutters.length + 1}>
                {annotationsAfter[position].map((range) => (
                  <AnnotationCard key={range.index} range={range}>
                    {bodies[range.index]}
                  </AnnotationCard>
                ))}
              </td>
            </tr>
          )}
        </Fragment>
      ))}
    </tbody>
  );
}

/** The unified view: every line in the diff's own order, with each annotation after its last line. */
export function CodeTable(props: CodeTableProps): ReactElement {
  const { hunks, gutters, endings, annotations, bodies } = props;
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
      {hunks.flatMap(groupsOf).map((group, position) => (
        <RowGroup key={position} group={group} options={options} bodies={bodies} />
      ))}
    </table>
  );
}
