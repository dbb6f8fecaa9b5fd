import {
  type BlockMark,
  describeMark,
  describeVerification,
  type PlanVerification,
} from "@plandiff/core";
import { type BlockView, viewPlan } from "@plandiff/highlight";
import { countChanges, frontMatterOf, type Plan } from "@plandiff/plan";
import { Diff, Snippet } from "@plandiff/react";
import type { Nodes } from "hast";
import { toJsxRuntime } from "hast-util-to-jsx-runtime";
import { toString as textOf } from "hast-util-to-string";
import { Children, type ReactElement, type ReactNode } from "react";
import { Fragment, jsx, jsxs } from "react/jsx-runtime";
import { renderToStaticMarkup } from "react-dom/server";
import { ChangeSummary } from "./change-summary.tsx";
import { Contents } from "./contents.tsx";
import { Diagram } from "./diagram.tsx";
import { Facts } from "./facts.tsx";
import { Fence } from "./fence.tsx";
import { arrangeHeadings } from "./headings.ts";
import { outline } from "./outline.ts";
import { printable } from "./printable.ts";
import { cleanUpProse } from "./prose.ts";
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
 * Renders a plan that was read as a standalone page and has no error. It runs none of its code.
 * With a `revision`, the markup of a diff or snippet changes only when that block does.
 */
export function renderPlanBody(
  plan: Plan,
  revision?: string,
  verification?: PlanVerification,
): PlanBody {
  const views = viewPlan(plan, revision);
  const frontMatter = frontMatterOf(plan);
  const { title, description } = frontMatter;
  const content = toSafeHast(plan);
  cleanUpProse(content);
  const heading = arrangeHeadings(content, title && printable(title));

  const html = renderToStaticMarkup(
    <div className="plan">
      <header className="plan-header">
        {toReact(heading, views)}
        {description && (
          <p className="plan-description" dir="auto">
            {printable(description)}
          </p>
        )}
        <Facts frontMatter={frontMatter} />
        <ChangeSummary {...countChanges(plan)} />
        {verification && <p className="plan-verification">{describeVerification(verification)}</p>}
      </header>
      <Contents entries={outline(content, views)} />
      <main className="plan-content">{toReact(content, views, verification?.results)}</main>
    </div>,
  );
  const figures = views.map(({ block: { line, endLine }, view: { id } }) => ({
    id,
    line,
    endLine,
  }));
  return { title: textOf(heading).trim(), html, figures };
}

function toReact(
  tree: Nodes,
  views: readonly BlockView[],
  marks: readonly BlockMark[] = [],
): ReactNode {
  const marksByLine = new Map(marks.map((mark) => [mark.line, mark]));
  const Block = ({ index, children }: { index: number; children?: ReactNode }): ReactNode => {
    const { block, view } = views[index] as BlockView;
    const mark = marksByLine.get(block.line);
    const badge = mark && (
      <span className="pd-badge" data-state={mark.guessed ? undefined : mark.state}>
        {describeMark(mark)}
      </span>
    );
    const bodies = Children.toArray(children) as ReactElement<{ children?: ReactNode }>[];
    const notes = bodies.map((body) => body.props.children);
    return view.type === "diff" ? (
      <Diff view={view} notes={notes} badge={badge} />
    ) : (
      <Snippet view={view} notes={notes} badge={badge} />
    );
  };
  return toJsxRuntime(tree, {
    Fragment,
    jsx,
    jsxs,
    components: { Block, Diagram, Fence },
    // A strict CSP refuses a style attribute.
    tableCellAlignToStyle: false,
  });
}
