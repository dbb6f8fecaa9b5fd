import { type Problem, problemAtStart } from "@plandiff/core";
import { parseDiff } from "@plandiff/diff";
import { viewDiff } from "@plandiff/highlight";
import { contentHash, ProblemsError } from "@plandiff/plan";
import { Diff } from "@plandiff/react";
import { renderToStaticMarkup } from "react-dom/server";

/** The attributes of `<CodeDiff>`, for a diff outside a plan. */
export interface RenderDiffOptions {
  /** Names the diff and picks its syntax colours. The default is the path in the diff itself. */
  file?: string;
  showLineNumbers?: boolean;
  showLineCounts?: boolean;
}

/**
 * Renders one file's diff as markup, for a page that loads `plandiff/styles.css`.
 * Rejects with an error whose `problems` lists all that is wrong with the diff.
 */
export async function renderDiff(text: string, options: RenderDiffOptions = {}): Promise<string> {
  const parsed = parseDiff(text);
  if (!parsed.ok) throw new ProblemsError(parsed.problems, options.file);
  const { diff } = parsed;
  const {
    file = diff.newPath ?? diff.oldPath ?? "untitled",
    showLineNumbers = false,
    showLineCounts = false,
  } = options;
  if (showLineNumbers && diff.hunks.some((hunk) => !hunk.header)) {
    throw new ProblemsError([needsHunkHeader()], options.file);
  }
  const revision = contentHash(text);
  const id = `d${contentHash(`${showLineNumbers} ${showLineCounts} ${file}`)}-${revision}`;
  const view = viewDiff(diff, {
    id,
    revision,
    file,
    showLineNumbers,
    showLineCounts,
    annotations: [],
  });
  return renderToStaticMarkup(<Diff view={view} bodies={[]} />);
}

function needsHunkHeader(): Problem {
  return problemAtStart({
    rule: "needs-hunk-header",
    message:
      "Found `showLineNumbers` on a diff with no `@@` header, expected a header to count from",
    hint: "Add a hunk header, or leave out `showLineNumbers`.",
  });
}
