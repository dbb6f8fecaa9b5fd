// Classes that repeat on every line have one letter, since they are much of a page's weight.
// The stylesheet and the viewer read them.
//
//   rows    a added   r removed   p paired   h hunk header   m notes
//   cells   c code   w ends in CRLF   z has no line ending; a line number is told by its position
//   spans   x label after the line   u hidden character   i changed tab   b changed spaces
//   split   L old side   R new side   e empty side

import type { DiffView, LineRange, Side, ViewLine } from "@plandiff/core";
import { formatHunkHeader } from "@plandiff/diff";
import type { ReactElement, ReactNode } from "react";
import { type AnnotationIndex, indexAnnotations } from "./annotation-index.ts";
import { appendTokens, unwrapSingle, wholeLineClass } from "./code-line.tsx";
import { visibleText } from "./hidden-characters.tsx";
import type { LineEndings } from "./line-endings.ts";
import { NoteCard } from "./note-card.tsx";
import { ScreenReaderText } from "./tags.ts";

interface CodeTableProps {
  hunks: DiffView["hunks"];
  /** The sides whose line numbers are shown. */
  gutters: [] | ["new"] | ["old", "new"];
  endings: LineEndings;
  annotations: LineRange[];
  notes: ReactNode[];
}

const screenReaderPrefix = (text: string): ReactElement => (
  <ScreenReaderText key="v">{text}</ScreenReaderText>
);
const lineLabel = (text: string): ReactElement => (
  <span key={text} className="x">
    {text}
  </span>
);

const kinds: Record<ViewLine["kind"], { plain?: string; paired?: string; prefix?: ReactElement }> =
  {
    context: {},
    add: { plain: "a", paired: "a p", prefix: screenReaderPrefix("Added line: ") },
    remove: { plain: "r", paired: "r p", prefix: screenReaderPrefix("Removed line: ") },
  };
const crlfLabel = lineLabel("CRLF");
const noNewlineLabel = lineLabel("No newline at end of file");
// A browser leaves an empty cell out of a copy.
const lineBreak = <br key="br" />;

const gutterTitle: Record<Side, string> = { old: "Old line", new: "New line" };

const noNumber = <td />;

// For a single string child, hydration compares only the text, so the viewer can wrap it in a link.
function numberCell(number: number | undefined): ReactElement {
  return number === undefined ? noNumber : <td>{`${number}`}</td>;
}

// This runs for every line, so it hands React one flat list with no empty entries.
function codeCell(line: ViewLine, endings: LineEndings): ReactElement {
  const { prefix } = kinds[line.kind];
  const nodes: ReactNode[] = prefix ? [prefix] : [];
  const tokenClass = wholeLineClass(line);
  if (tokenClass) nodes.push(visibleText(line.text));
  else if (line.text !== "") appendTokens(nodes, line);
  if (line.cr && endings === "mixed") nodes.push(crlfLabel);
  if (line.noNewline) nodes.push(noNewlineLabel);
  if (line.text === "") nodes.push(lineBreak);
  let className = tokenClass ? `c ${tokenClass}` : "c";
  if (line.cr) className += " w";
  if (line.noNewline) className += " z";
  return <td className={className}>{unwrapSingle(nodes)}</td>;
}

function lineRow(
  key: number,
  line: ViewLine,
  { gutters, endings }: CodeTableProps,
  index: AnnotationIndex,
): ReactElement {
  const { plain, paired } = kinds[line.kind];
  const row = (
    <tr key={key} className={line.paired ? paired : plain} suppressHydrationWarning>
      {gutters.length === 2 && numberCell(line.oldLine)}
      {gutters.length > 0 && numberCell(line.newLine)}
      {codeCell(line, endings)}
    </tr>
  );
  const oldLine = index.covered("old", line.oldLine);
  const newLine = index.covered("new", line.newLine);
  if (oldLine === undefined && newLine === undefined) return row;
  return <tr key={key} {...row.props} data-old={oldLine} data-new={newLine} />;
}

interface HunkProps {
  hunk: DiffView["hunks"][number];
  table: CodeTableProps;
  index: AnnotationIndex;
}

// A separate component, so that React creates one hunk's elements at a time and frees them early.
function HunkBody({ hunk: { header, lines }, table, index }: HunkProps): ReactElement {
  const columns = table.gutters.length + 1;
  const rows: ReactElement[] = [];
  if (header) {
    rows.push(
      <tr key={rows.length} className="h">
        <td colSpan={columns}>{visibleText(formatHunkHeader(header))}</td>
      </tr>,
    );
  }
  for (const line of lines) {
    rows.push(lineRow(rows.length, line, table, index));
    const ending = index.endingOn(line);
    if (ending.length === 0) continue;
    rows.push(
      <tr key={rows.length} className="m">
        <td colSpan={columns}>
          {ending.map((range) => (
            <NoteCard key={range.index} range={range}>
              {table.notes[range.index]}
            </NoteCard>
          ))}
        </td>
      </tr>,
    );
  }
  return <tbody>{rows}</tbody>;
}

/** The unified view: every line in the diff's own order, with each note after its last line. */
export function CodeTable(props: CodeTableProps): ReactElement {
  const { hunks, gutters, annotations } = props;
  const index = indexAnnotations(annotations);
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
        <HunkBody key={position} hunk={hunk} table={props} index={index} />
      ))}
    </table>
  );
}
