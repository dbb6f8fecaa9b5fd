import { describeVerification, type PlanVerification, plural } from "@plandiff/core";
import { type Block, countChanges, frontMatterOf, listEntries, type Plan } from "@plandiff/plan";
import type { BlockContent, Heading } from "mdast";
import { textOf } from "./inline.ts";
import { paragraph, text, textWithCode } from "./nodes.ts";
import { convertPlan } from "./prose.ts";
import { stringify } from "./stringify.ts";

/** How to write a plan as Markdown. */
export interface MarkdownOptions {
  /** The most that the result may take as UTF-8. */
  maxBytes?: number;
  /** Marks the state of each block, and names the code that it was compared with. */
  verification?: PlanVerification;
}

/**
 * Writes a plan, which was read with `standalone` and has no error, as GitHub Flavored Markdown.
 *
 * To stay within `maxBytes`, it leaves out whole diffs and snippets, the largest first, and keeps
 * their captions. If that is not enough, it also ends early. Either way it opens with a notice that
 * says so. The result is empty only if that notice, of under 200 bytes, does not fit.
 */
export function planToMarkdown(
  plan: Plan,
  { maxBytes = Infinity, verification }: MarkdownOptions = {},
): string {
  const fits = (markdown: string): boolean => Buffer.byteLength(markdown) <= maxBytes;
  const whole = stringify(document(plan, [], verification));
  if (fits(whole)) return whole;

  const sizeOf = ({ fence }: Block): number => fence.text.length;
  const bySize = plan.blocks.toSorted((a, b) => sizeOf(a) - sizeOf(b));
  const withSmallest = (count: number): string => {
    const omitted = bySize.slice(count);
    return stringify([
      notice(`${describe(omitted)} left out`),
      ...document(plan, omitted, verification),
    ]);
  };
  const shortened = longestThatFits(bySize.length - 1, withSmallest, fits);
  if (shortened) return shortened;

  const sections = topLevelSections(document(plan, bySize, verification));
  const warning = notice(
    `the end of its text${bySize.length > 0 ? " and all its code are" : " is"} left out`,
  );
  const withFirst = (count: number): string =>
    stringify([warning, ...sections.slice(0, count).flat()]);
  return longestThatFits(sections.length - 1, withFirst, fits) ?? "";
}

/** Finds by bisection the text for the highest count, from 0 to `most`, that fits. */
function longestThatFits(
  most: number,
  write: (count: number) => string,
  fits: (markdown: string) => boolean,
): string | undefined {
  let best: string | undefined;
  for (let low = 0, high = most; low <= high; ) {
    const count = Math.ceil((low + high) / 2);
    const markdown = write(count);
    if (fits(markdown)) [best, low] = [markdown, count + 1];
    else high = count - 1;
  }
  return best;
}

/** Groups nodes so that a cut between two groups leaves no tag open. */
function topLevelSections(nodes: readonly BlockContent[]): BlockContent[][] {
  const sections: BlockContent[][] = [];
  let depth = 0;
  for (const node of nodes) {
    if (depth === 0) sections.push([]);
    sections.at(-1)?.push(node);
    if (node.type === "html") depth += node.value.startsWith("</") ? -1 : 1;
  }
  return sections;
}

function describe(blocks: readonly Block[]): string {
  const counts = ["diff", "snippet"].flatMap((type) => {
    const { length } = blocks.filter((block) => block.type === type);
    return length > 0 ? [plural(length, type)] : [];
  });
  return `${counts.join(" and ")} ${blocks.length === 1 ? "is" : "are"}`;
}

function notice(what: string): BlockContent {
  return paragraph(
    { type: "strong", children: [text(`This plan is too large to show in full: ${what}.`)] },
    " Read the plan's file or its built page before you approve it.",
  );
}

/** The plan's title, what its front matter says and what it changes, and then its content. */
function document(
  plan: Plan,
  omitted: readonly Block[],
  verification?: PlanVerification,
): BlockContent[] {
  const content = convertPlan(plan, new Set(omitted), verification?.results);
  const { title, name, description, status, date, author, owner } = frontMatterOf(plan);
  const { files, added, removed } = countChanges(plan);
  const listed = listEntries(plan).length;
  const facts = [
    name && `Name: ${name}`,
    status && `Status: ${status}`,
    date && `Date: ${date}`,
    author && `Author: ${author}`,
    owner && `Owner: ${owner}`,
    files > 0 && `${plural(files, "file")} changed, +${added} -${removed}`,
    listed > 0 && `${plural(listed, "path")} listed`,
  ].filter(Boolean);

  const [first] = content;
  const opensWithTitle =
    first?.type === "heading" &&
    first.depth === 1 &&
    (title === undefined || textOf(first) === title.replaceAll("`", ""));
  return [
    ...(opensWithTitle ? [first] : title ? [titleHeading(title)] : []),
    ...(description ? [paragraph(...textWithCode(description))] : []),
    ...(facts.length > 0 ? [paragraph(facts.join(" · "))] : []),
    ...(verification ? [paragraph(describeVerification(verification))] : []),
    ...content.slice(opensWithTitle ? 1 : 0),
  ];
}

function titleHeading(title: string): Heading {
  return { type: "heading", depth: 1, children: textWithCode(title) };
}
