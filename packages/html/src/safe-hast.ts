import { pageTags, strippedTags } from "@plandiff/plan";
import type { Element, ElementContent, Properties, Root } from "hast";
import type { Root as MarkdownRoot } from "mdast";
import type { MdxJsxFlowElement, MdxJsxTextElement } from "mdast-util-mdx";
import rehypeSanitize, { defaultSchema, type Options as Schema } from "rehype-sanitize";
import remarkRehype, { type Options } from "remark-rehype";
import { unified } from "unified";
import { eachElement } from "./each-element.ts";
import { element } from "./element.ts";

type Handlers = NonNullable<Options["handlers"]>;
type State = Parameters<NonNullable<Handlers["text"]>>[0];
type JsxElement = MdxJsxFlowElement | MdxJsxTextElement;

/** What an author may set on a tag. Ids, classes, styles and slots are the page's alone. */
const authoredProperties = new Map<string, string>(
  "align alt colSpan dir height href lang open rowSpan scope src start title width"
    .split(" ")
    .map((name) => [name.toLowerCase(), name]),
);

const voidTags = new Set(["br", "hr", "img", "wbr"]);

const schema: Schema = {
  ...defaultSchema,
  tagNames: [...pageTags, "input"],
  attributes: {
    ...defaultSchema.attributes,
    // The stylesheet has a rule for each of these.
    "*": [["align", "left", "center", "right"], ...(defaultSchema.attributes?.["*"] ?? [])],
  },
  protocols: { ...defaultSchema.protocols, src: ["http", "https", "data"] },
  strip: [...strippedTags],
  // The only ids at this point are those of footnotes, which have a prefix already.
  clobber: [],
};

/**
 * Turns a plan whose views are embedded into HTML that has passed the allowlist. The result also
 * holds `CodeDiff`, `CodeSnippet` and `Fence` elements, which no author can forge.
 */
export function toSafeHast(tree: MarkdownRoot): Root {
  // Our own elements cross the sanitiser as empty shells. It keeps `data`, which MDX cannot set.
  const trusted: Pick<Element, "tagName" | "properties">[] = [];
  const trust = (tagName: string, properties: Properties, children: ElementContent[]): Element => ({
    ...element("div", {}, children),
    data: { trusted: trusted.push({ tagName, properties }) - 1 } as Element["data"],
  });

  const jsx = (state: State, node: JsxElement): ElementContent[] => {
    if (node.name !== "CodeDiff" && node.name !== "CodeSnippet") return authoredTag(state, node);
    const notes = (node.children as JsxElement[]).map((note) =>
      trust("div", { slot: attribute(note, "slot") }, state.all(note)),
    );
    return [trust(node.name, { model: attribute(node, "model") }, notes)];
  };
  const handlers: Handlers = {
    mdxJsxFlowElement: jsx,
    mdxJsxTextElement: jsx,
    mdxFlowExpression: () => undefined,
    mdxTextExpression: () => undefined,
    code: (_state, { value, lang }) =>
      trust("Fence", { code: value.replaceAll("\r\n", "\n"), language: lang ?? "" }, []),
  };

  const content = unified()
    .use(remarkRehype, { handlers })
    .use(rehypeSanitize, schema)
    .runSync(tree);
  eachElement(content, (node) => {
    if (node.data && "trusted" in node.data) {
      Object.assign(node, trusted[Number(node.data.trusted)]);
    }
  });
  return content;
}

function attribute(node: JsxElement, name: string): string {
  const found = node.attributes.find((item) => "name" in item && item.name === name);
  return String(found?.value);
}

function authoredTag(state: State, node: JsxElement): ElementContent[] {
  const children = state.all(node);
  // The allowlist has `input` only for the sake of task lists.
  if (!node.name || node.name === "input") return children;
  const properties: Properties = {};
  for (const item of node.attributes) {
    const name = "name" in item && authoredProperties.get(item.name.toLowerCase());
    if (name)
      properties[name] = name === "open" || (typeof item.value === "string" ? item.value : "");
  }
  return voidTags.has(node.name)
    ? [element(node.name, properties), ...children]
    : [element(node.name, properties, children)];
}
