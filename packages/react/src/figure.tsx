import type { DiffView, SnippetView } from "@plandiff/core";
import type { ReactElement, ReactNode } from "react";
import { DiffBadges, DiffTitle, FilePath } from "./caption.tsx";
import { CodeTable } from "./code-table.tsx";
import { describeHunklessChange } from "./hunkless-change.ts";
import { type LineEndings, lineEndings } from "./line-endings.ts";
import type { CopySource } from "./viewer/copy.ts";

interface FigureProps {
  id: string;
  /** Present when the block has a split view. */
  revision?: string;
  hunks: DiffView["hunks"];
  endings: LineEndings;
  source: CopySource;
  title: ReactNode;
  badges?: ReactNode;
  children: ReactNode;
}

interface BlockProps<View> {
  view: View;
  bodies?: ReactNode[];
  /** Follows the caption's own badges. */
  badge?: ReactNode;
}

// React does not look inside these elements, so the viewer can fill them before it hydrates.
const mountPoint = { dangerouslySetInnerHTML: { __html: "" }, suppressHydrationWarning: true };

// The stylesheet has a rule for each width, since a strict CSP refuses a style attribute.
const gutterWidths: number[] = [2, 3, 4, 5, 6, 9, 16];

function gutterDigits(hunks: DiffView["hunks"]): number | undefined {
  let largest = 0;
  for (const { lines } of hunks) {
    for (const { oldLine = 0, newLine = 0 } of lines) largest = Math.max(largest, oldLine, newLine);
  }
  return gutterWidths.find((width) => width >= String(largest).length);
}

/** Git refuses a hunk with no header, and a binary change that comes without its data. */
function hasPatch({ binary, hunks, patchHeader = "" }: DiffView): boolean {
  return binary ? patchHeader.includes("\nGIT binary patch") : hunks.every(({ header }) => header);
}

function Figure(props: FigureProps): ReactElement {
  const { id, revision, hunks, endings, source, title, badges, children } = props;
  return (
    <figure
      key={id}
      id={id}
      className="plandiff not-content not-prose"
      aria-labelledby={`${id}-title`}
      data-revision={revision}
      data-digits={gutterDigits(hunks)}
      data-source={JSON.stringify(source)}
      suppressHydrationWarning
    >
      <figcaption>
        <span className="pd-heading">
          <span id={`${id}-title`} className="pd-title">
            {title}
          </span>
          {badges}
          {endings === "crlf" && <span className="pd-badge">CRLF</span>}
        </span>
        <div className="pd-controls" {...mountPoint} />
      </figcaption>
      {children}
      {revision !== undefined && <div className="pd-split" {...mountPoint} />}
    </figure>
  );
}

/** Draws a diff. `bodies[n]` is the body of `view.annotations[n]`. */
export function Diff({ view, bodies = [], badge }: BlockProps<DiffView>): ReactElement {
  const { id, hunks } = view;
  const endings = lineEndings(hunks);
  const hasLines = hunks.length > 0;
  return (
    <Figure
      id={id}
      revision={hasLines ? view.revision : undefined}
      hunks={hunks}
      endings={endings}
      source={{ path: view.file, header: hasPatch(view) ? view.patchHeader : undefined }}
      title={<DiffTitle view={view} />}
      badges={
        <>
          <DiffBadges view={view} />
          {badge}
        </>
      }
    >
      {hasLines ? (
        <CodeTable
          hunks={hunks}
          gutters={view.showLineNumbers || view.annotations.length > 0 ? ["old", "new"] : []}
          endings={endings}
          annotations={view.annotations}
          bodies={bodies}
        />
      ) : (
        <p className="pd-summary">{describeHunklessChange(view)}</p>
      )}
    </Figure>
  );
}

/** Draws a snippet. `bodies[n]` is the body of `view.annotations[n]`. */
export function Snippet({ view, bodies = [], badge }: BlockProps<SnippetView>): ReactElement {
  const { id, file, annotations } = view;
  const hunks = [{ lines: view.lines }];
  const endings = lineEndings(hunks);
  return (
    <Figure
      id={id}
      hunks={hunks}
      endings={endings}
      source={{ path: file }}
      title={file === undefined ? "Snippet" : <FilePath path={file} />}
      badges={badge}
    >
      <CodeTable
        hunks={hunks}
        gutters={view.showLineNumbers || annotations.length > 0 ? ["new"] : []}
        endings={endings}
        annotations={annotations}
        bodies={bodies}
      />
    </Figure>
  );
}
