import { hasErrors, type Problem } from "@plandiff/core";
import { type Plan, readPlan } from "@plandiff/plan";
import { components } from "@plandiff/react";
import { embedViews } from "@plandiff/remark";
import type { Nodes } from "hast";
import { toJsxRuntime } from "hast-util-to-jsx-runtime";
import { toString as textOf } from "hast-util-to-string";
import type { ReactNode } from "react";
import { Fragment, jsx, jsxs } from "react/jsx-runtime";
import { renderToStaticMarkup } from "react-dom/server";
import { ChangeSummary } from "./change-summary.tsx";
import { Contents } from "./contents.tsx";
import { Fence } from "./fence.tsx";
import { readFrontMatter } from "./front-matter.ts";
import { arrangeHeadings } from "./headings.ts";
import { outline } from "./outline.ts";
import { refineProse } from "./prose.ts";
import { toSafeHast } from "./safe-hast.ts";

/** A rendered plan, without the document around it. */
export interface PlanBody {
  /** Plain text. */
  title: string;
  html: string;
  /** The id of each diff and snippet, and the lines of the source that it comes from. */
  figures: { id: string; line: number; endLine: number }[];
}

/**
 * Renders a plan without running any of its code. There is a body unless a problem is an error.
 * With a `revision`, the markup of a diff or snippet changes only when that block does.
 */
export function renderPlanBody(
  source: string,
  revision?: string,
): { body?: PlanBody; problems: Problem[] } {
  const { tree, plan, problems } = readPlan(source, { standalone: true });
  if (hasErrors(problems)) return { problems };

  if (revision !== undefined) pinRevision(plan, revision);
  const figures = plan.blocks.map(({ id, line, node }) => ({
    id,
    line,
    endLine: node.position?.end.line ?? line,
  }));
  embedViews(plan);
  const { title, description } = readFrontMatter(tree);
  const content = toSafeHast(tree);
  refineProse(content);
  const heading = arrangeHeadings(content, title);

  const html = renderToStaticMarkup(
    <div className="plan">
      <header className="plan-header">
        {toReact(heading)}
        {description && <p className="plan-description">{description}</p>}
        <ChangeSummary plan={plan} />
      </header>
      <Contents entries={outline(content)} />
      <main className="plan-content">{toReact(content)}</main>
    </div>,
  );
  return { body: { title: textOf(heading).trim(), html, figures }, problems };
}

/** An id is `<content key>-<plan key>`, and the second part would change with every edit. */
function pinRevision(plan: Plan, revision: string): void {
  plan.revision = revision;
  for (const block of plan.blocks) block.id = block.id.replace(/-.*/, `-${revision.slice(0, 4)}`);
}

function toReact(tree: Nodes): ReactNode {
  return toJsxRuntime(tree, {
    Fragment,
    jsx,
    jsxs,
    components: { ...components, Fence },
    // A strict CSP refuses a style attribute.
    tableCellAlignToStyle: false,
  });
}
