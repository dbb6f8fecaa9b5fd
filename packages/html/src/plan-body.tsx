import {
  type BlockMark,
  describeMark,
  describeVerification,
  type PlanVerification,
} from "@plandiff/core";
import { type BlockView, type ViewedList, viewLists, viewPlan } from "@plandiff/highlight";
import { countChanges, frontMatterOf, type Plan } from "@plandiff/plan";
import { Diff, List, Snippet } from "@plandiff/react";
import type { Nodes } from "hast";
import { toJsxRuntime } from "hast-util-to-jsx-runtime";
import { toString as textOf } from "hast-util-to-string";
import { Children, type ReactElement, type ReactNode } from "react";
import { Fragment, jsx, jsxs } from "react/jsx-runtime";
import { renderToStaticMarkup } from "react-dom/server";
import { ChangeSummary } from "./change-summary.tsx";
import { Contents } from "./contents.tsx";
import { Diagram } from "./diagram.tsx";
import { eachElement } from "./each-element.ts";
import { Facts } from "./facts.tsx";
import { Fence } from "./fence.tsx";
import { startsFolded } from "./frame/outline.ts";
import { arrangeHeadings } from "./headings.ts";
import { blockElement, type DiffLines, withLines, withoutLines } from "./other-lines.ts";
import { outline } from "./outline.ts";
import { planFiles } from "./plan-files.ts";
import { printable } from "./printable.ts";
import { cleanUpProse } from "./prose.ts";
import { toSafeHast } from "./safe-hast.ts";
import { Sketch } from "./sketch.tsx";

/** A rendered plan, without the document around it. */
export interface PlanBody {
  /** Plain text. */
  title: string;
  html: string;
  /** The id of each diff and snippet, and the lines of the source that it comes from. */
  figures: { id: string; line: number; endLine: number; isDeferred: boolean }[];
  /** The id of each entry of the plan's lists, and its line of the source. */
  entries: { id: string; line: number }[];
  /** The address of each link, as the page has it. */
  links: Set<string>;
  /** Renders one diff again, whole, or with other lines in place of its own. */
  renderDiff(id: string, lines?: DiffLines): string;
}

/** How to render a plan. */
export interface PlanBodyOptions {
  /** With one, the markup of a diff or snippet changes only when that block does. */
  revision?: string;
  verification?: PlanVerification;
  /** Leaves out the lines of each diff that starts folded, for a page that can fetch them. */
  defersFolded?: boolean;
}

/** Renders a plan that was read as a standalone page and has no error. It runs none of its code. */
export function renderPlanBody(
  plan: Plan,
  { revision, verification, defersFolded }: PlanBodyOptions = {},
): PlanBody {
  const views = viewPlan(plan, revision);
  const lists = viewLists(plan, revision);
  const files = planFiles(views, lists);
  const deferred = new Set(defersFolded ? files.filter(startsFolded).map(({ id }) => id) : []);
  const shown = views.map((each) => (deferred.has(each.view.id) ? withoutLines(each) : each));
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
          <p className="plan-description" dir="auto" data-precedes-title={title ? undefined : ""}>
            {printable(description)}
          </p>
        )}
        <Facts frontMatter={frontMatter} />
        <ChangeSummary {...countChanges(plan)} />
        {verification && <p className="plan-verification">{describeVerification(verification)}</p>}
      </header>
      <Contents entries={outline(content, views, lists)} />
      <main className="plan-content">{toReact(content, shown, lists, verification?.results)}</main>
      <data hidden value={JSON.stringify(files)} />
    </div>,
  );
  const figures = views.map(({ block: { line, endLine }, view: { id } }) => ({
    id,
    line,
    endLine,
    isDeferred: deferred.has(id),
  }));
  const entries = lists.flatMap(({ list, view }) =>
    list.entries.map(({ line }, index) => ({ id: view.entries[index]?.id ?? "", line })),
  );
  const renderDiff: PlanBody["renderDiff"] = (id, lines) => {
    const index = views.findIndex(({ view }) => view.id === id);
    const changed = lines ? views.with(index, withLines(views[index] as BlockView, lines)) : views;
    return renderToStaticMarkup(toReact(blockElement(content, index), changed));
  };
  const links = new Set<string>();
  eachElement({ type: "root", children: [heading, ...content.children] }, ({ properties }) => {
    if (typeof properties.href === "string") links.add(properties.href);
  });
  return { title: textOf(heading).trim(), html, figures, entries, links, renderDiff };
}

function toReact(
  tree: Nodes,
  views: readonly BlockView[],
  lists: readonly ViewedList[] = [],
  marks: readonly BlockMark[] = [],
): ReactNode {
  const marksByLine = new Map(marks.map((mark) => [mark.line, mark]));
  const badgeOf = ({ line }: { line: number }): ReactNode => {
    const mark = marksByLine.get(line);
    if (!mark) return undefined;
    return (
      <span className="pd-badge" data-state={mark.guessed ? undefined : mark.state}>
        {describeMark(mark)}
      </span>
    );
  };
  const MarkedList = ({ index }: { index: number }): ReactNode => {
    const { list, view } = lists[index] as ViewedList;
    return <List view={view} badges={list.entries.map(badgeOf)} />;
  };
  const Block = ({ index, children }: { index: number; children?: ReactNode }): ReactNode => {
    const { block, view } = views[index] as BlockView;
    const badge = badgeOf(block);
    const wrappers = Children.toArray(children) as ReactElement<{ children?: ReactNode }>[];
    const bodies = wrappers.map((wrapper) => wrapper.props.children);
    return view.type === "diff" ? (
      <Diff view={view} bodies={bodies} badge={badge} />
    ) : (
      <Snippet view={view} bodies={bodies} badge={badge} />
    );
  };
  return toJsxRuntime(tree, {
    Fragment,
    jsx,
    jsxs,
    components: { Block, Diagram, Fence, List: MarkedList, Sketch },
    // A strict CSP refuses a style attribute.
    tableCellAlignToStyle: false,
  });
}
