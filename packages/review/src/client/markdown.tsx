/** @jsxImportSource preact */
import { revealHidden } from "@plandiff/core";
import { toJsxRuntime } from "hast-util-to-jsx-runtime";
import type { Nodes } from "mdast";
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { Fragment, jsx, jsxs } from "preact/jsx-runtime";
import rehypeSanitize from "rehype-sanitize";
import remarkGfm from "remark-gfm";
import remarkParse from "remark-parse";
import remarkRehype from "remark-rehype";
import { unified } from "unified";

const pipeline = unified().use(remarkParse).use(remarkGfm).use(remarkRehype).use(rehypeSanitize);

/** These could fetch something, hide some text, or pass for a part of the page. */
const shownAsTyped = new Set(
  "html image imageReference linkReference definition footnoteReference footnoteDefinition heading".split(
    " ",
  ),
);

/** A link never has other words than its address, which could disguise it. */
function isPlainLink({
  url,
  children: [only, ...more],
}: Extract<Nodes, { type: "link" }>): boolean {
  return /^https?:/.test(url) && more.length === 0 && only?.type === "text" && only.value === url;
}

/** Makes a tree fit to show. */
function tame(node: Nodes, source: string): Nodes {
  if ("value" in node && node.type !== "html") return { ...node, value: revealHidden(node.value) };
  if (shownAsTyped.has(node.type) || (node.type === "link" && !isPlainLink(node))) {
    const { start, end } = node.position ?? {};
    // An address that was found in plain text may have no position.
    if (!start && "children" in node) return tame(node.children[0] as Nodes, source);
    return { type: "text", value: revealHidden(source.slice(start?.offset, end?.offset)) };
  }
  if (!("children" in node)) return node;
  const holdsBlocks = ["root", "blockquote", "listItem"].includes(node.type);
  const children = node.children
    .map((child) => tame(child, source))
    .map((child) =>
      holdsBlocks && child.type === "text" ? { type: "paragraph", children: [child] } : child,
    );
  return { ...node, children } as Nodes;
}

const components = {
  a: (props: JSX.AnchorHTMLAttributes) => <a {...props} target="_blank" rel="noreferrer" />,
  input: ({ checked }: { checked?: boolean }) => <>{checked ? "☑" : "☐"}</>,
};

/** Shows untrusted Markdown. */
export function Markdown({ text }: { text: string }): JSX.Element {
  return useMemo(() => {
    const parsed = pipeline.parse(text);
    const tree = pipeline.runSync(tame(parsed, text) as typeof parsed);
    const options = { Fragment, jsx, jsxs, components, tableCellAlignToStyle: false };
    return <div class="prose markdown">{toJsxRuntime(tree, options)}</div>;
  }, [text]);
}
