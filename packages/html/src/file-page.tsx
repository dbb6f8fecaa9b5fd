import { revealHidden } from "@plandiff/core";
import { fileLanguage, highlightCode } from "@plandiff/highlight";
import { codeHtml } from "@plandiff/react";
import type { ReactNode } from "react";
import { renderToStaticMarkup } from "react-dom/server";

/** What a link of a plan leads to. */
export interface LinkedFile {
  path: string;
  /** A sentence on what is shown, or on why nothing is. */
  note: string;
  text?: string;
  /** The first and the last line that the link names. */
  lines?: [number, number];
}

/** A page that shows one file as text. The first line that the link names has the id `linked`. */
export function renderFilePage(file: LinkedFile, stylesheetUrl: string): string {
  const name = revealHidden(file.path);
  return `<!doctype html>${renderToStaticMarkup(
    <html lang="en">
      <head>
        <meta charSet="utf-8" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <title>{name}</title>
        <link rel="icon" href="data:," />
        <link rel="stylesheet" href={stylesheetUrl} />
      </head>
      <body>
        <main className="plan-file">
          <header>
            <h1>{name}</h1>
            <p>{file.note}</p>
          </header>
          <Lines {...file} />
        </main>
      </body>
    </html>,
  )}`;
}

function Lines({ path, text, lines: [first, last] = [0, 0] }: LinkedFile): ReactNode {
  if (!text) return null;
  const rows = highlightCode(text.replace(/\r?\n$/, ""), fileLanguage(path)).map((line, index) => ({
    number: index + 1,
    html: codeHtml(line),
  }));
  return (
    <ol className="plandiff-code">
      {rows.map(({ number, html }) => (
        <li
          key={number}
          id={number === first ? "linked" : undefined}
          className={number >= first && number <= last ? "plan-linked" : undefined}
          dangerouslySetInnerHTML={{ __html: html }}
        />
      ))}
    </ol>
  );
}
