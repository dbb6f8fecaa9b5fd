import { hasErrors, type Problem } from "@plandiff/diff";
import { readPlan } from "@plandiff/plan";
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
}

/** Renders a plan without running any of its code. There is a body unless a problem is an error. */
export function renderPlanBody(source: string): { body?: PlanBody; problems: Problem[] } {
  const { tree, plan, problems } = readPlan(source, { standalone: true });
  if (hasErrors(problems)) return { problems };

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
  return { body: { title: textOf(heading).trim(), html }, problems };
}

function toReact(tree: Nodes): ReactNode {
  return toJsxRuntime(tree, { Fragment, jsx, jsxs, components: { ...components, Fence } });
}
