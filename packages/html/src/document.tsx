import { createHash } from "node:crypto";
import { stylesheet, viewerScript } from "@plandiff/react";
import { renderToStaticMarkup } from "react-dom/server";
import frameScript from "./frame/start.tsx?minified";
import { largeRows } from "./large-rows.ts";
import type { PlanBody } from "./plan-body.tsx";
import pageStyles from "./styles/page.css?minified";

/** All the styles of a plan's page. */
export const planStylesheet: string = stylesheet + pageStyles;

const pageScript = viewerScript + frameScript;

/** Tells the styles, before the first paint, that scripts run. A host's own policy may block them. */
const markScript = 'document.documentElement.dataset.scripted=""';

/**
 * Wraps a plan's body in a document that holds all it needs and may fetch nothing. `own` has a
 * script to run in place of the usual one, and styles to add.
 */
export function renderDocument(
  { title, html }: Pick<PlanBody, "title" | "html">,
  own?: { script: string; styles: string },
): string {
  const script = own?.script ?? pageScript;
  const styles = planStylesheet + (own?.styles ?? "");
  const isLarge = html.split("<tr", largeRows).length === largeRows;
  const policy = [
    "default-src 'none'",
    `script-src ${hashSource(markScript)} ${hashSource(script)}`,
    `style-src ${hashSource(styles)}`,
    "img-src data:",
    "base-uri 'none'",
    "form-action 'none'",
  ].join("; ");
  const metadata = renderToStaticMarkup(
    <>
      <meta charSet="utf-8" />
      <meta httpEquiv="Content-Security-Policy" content={policy} />
      <meta name="viewport" content="width=device-width, initial-scale=1" />
      <meta name="referrer" content="no-referrer" />
      <meta name="generator" content="plandiff" />
      <title>{title}</title>
      {/* Without an icon of its own, a page makes the browser ask the server for one. */}
      <link rel="icon" href="data:," />
    </>,
  );
  return [
    "<!doctype html>",
    '<html lang="en">',
    `<head>${metadata}<style>${styles}</style><script>${markScript}</script></head>`,
    `<body${isLarge ? ' class="plan-large"' : ""}>${html}<script>${script}</script></body>`,
    "</html>\n",
  ].join("\n");
}

function hashSource(text: string): string {
  return `'sha256-${createHash("sha256").update(text).digest("base64")}'`;
}
