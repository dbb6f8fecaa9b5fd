import { describeVerification, type PlanVerification, plural, revealHidden } from "@plandiff/core";
import type { ChangeCounts, FrontMatter } from "@plandiff/plan";
import type { ReactNode } from "react";
import { renderToStaticMarkup } from "react-dom/server";
import { ChangeSummary } from "./change-summary.tsx";
import { renderDocument } from "./document.tsx";
import { Facts } from "./facts.tsx";

/** A plan on the index page. */
export interface IndexEntry {
  /** The plan's own file. */
  file: string;
  /** Absent if the plan could not be built. */
  page?: {
    /** The path from the index, with `/`. */
    path: string;
    title: string;
    frontMatter: FrontMatter;
    counts: ChangeCounts;
    verification?: PlanVerification;
  };
}

/** Renders the page that links to several built plans. */
export function renderIndex(entries: readonly IndexEntry[]): string {
  const title = "Plans";
  const html = renderToStaticMarkup(
    <div className="plan plan-index">
      <header className="plan-header">
        <h1>{title}</h1>
      </header>
      <main>
        {entries.length === 0 ? (
          <p>No plans were found.</p>
        ) : (
          <ul aria-label={plural(entries.length, "plan")}>
            {entries.map((entry) => (
              <Entry key={entry.file} {...entry} />
            ))}
          </ul>
        )}
      </main>
    </div>,
  );
  return renderDocument({ title, html });
}

function Entry({ file, page }: IndexEntry): ReactNode {
  if (!page) {
    return (
      <li>
        <h2>{revealHidden(file)}</h2>
        <p className="plan-verification plan-removed">
          This plan was not built. The output of <code>plandiff build</code> says why.
        </p>
      </li>
    );
  }
  const { path, title, frontMatter, counts, verification } = page;
  return (
    <li>
      <h2>
        <a href={path.split("/").map(encodeURIComponent).join("/")}>{title}</a>
      </h2>
      <p className="plan-path">{revealHidden(file)}</p>
      <Facts frontMatter={frontMatter} />
      <ChangeSummary {...counts} />
      {verification && <p className="plan-verification">{describeVerification(verification)}</p>}
    </li>
  );
}
