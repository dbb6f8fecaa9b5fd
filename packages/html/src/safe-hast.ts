import { fileLanguage } from "@plandiff/highlight";
import { type Plan, pageTags, shownSketches, shownTree, strippedTags } from "@plandiff/plan";
import type { Element, ElementContent, Properties, Root } from "hast";
import type { Nodes } from "mdast";
import type { MdxJsxFlowElement, MdxJsxTextElement } from "mdast-util-mdx";
import rehypeSanitize, { defaultSchema, type Options as Schema } from "rehype-sanitize";
import remarkRehype, { defaultHandlers, type Options } from "remark-rehype";
import { unified } from "unified";
import { eachElement } from "./each-element.ts";
import { element } from "./element.ts";

type Handlers = NonNullable<Options["handlers"]>;
type State = Parameters<NonNullable<Handlers["text"]>>[0];
type JsxElement = MdxJsxFlowElement | MdxJsxTextElement;

/** The attributes that an author may set. Ids, classes, styles and slots are reserved for the page. */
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
 * Turns a plan into HTML that has passed the allowlist. The result also holds `Fence`, `Sketch` and
 * `Diagram` elements, a `Block` for each of the plan's blocks, with its `index` and a child for each
 * annotation, and a `List` with its `index` for each list. No author can forge these.
 */
export function toSafeHast(plan: Plan): Root {
  const { blocks, lists, pictures } = plan;
  const indexes = new Map(blocks.map(({ node }, index) => [node, index]));
  const listIndexes = new Map(lists.map(({ node }, index) => [node, index]));
  const sketches = shownSketches(plan);
  // Our own elements pass through the sanitiser as plain `div`s, and are restored afterwards. They
  // are identified by `data`, which the sanitiser keeps and an author cannot set.
  const trusted: Pick<Element, "tagName" | "properties">[] = [];
  const trust = (tagName: string, properties: Properties, children: ElementContent[]): Element => ({
    ...element("div", {}, children),
    data: { trusted: trusted.push({ tagName, properties }) - 1 } as Element["data"],
  });

  const embed = <Result extends ElementContent | ElementContent[]>(
    node: Nodes,
    result: Result,
  ): Result => {
    const src = pictures?.images.get(node);
    const [image] = [result].flat() as Element[];
    if (src && image) image.properties.src = src;
    return result;
  };

  const jsx = (state: State, node: JsxElement): ElementContent[] => {
    if (listIndexes.has(node)) return [trust("List", { index: listIndexes.get(node) }, [])];
    const index = indexes.get(node);
    if (index === undefined) return embed(node, authoredTag(state, node));
    const bodies = (blocks[index]?.annotations ?? []).map(({ body }) =>
      element("div", {}, state.all({ type: "root", children: body })),
    );
    return [trust("Block", { index }, bodies)];
  };
  const handlers: Handlers = {
    mdxJsxFlowElement: jsx,
    mdxJsxTextElement: jsx,
    mdxFlowExpression: () => undefined,
    mdxTextExpression: () => undefined,
    image: (state, node) => embed(node, defaultHandlers.image(state, node)),
    imageReference: (state, node) => embed(node, defaultHandlers.imageReference(state, node)),
    code: (_state, node) => {
      const code = node.value.replaceAll("\r\n", "\n");
      const diagram = pictures?.diagrams.get(node);
      if (diagram) return trust("Diagram", { code, ...diagram }, []);
      const { path, startLine } = sketches.get(node) ?? {};
      const written = node.lang ?? "";
      if (!path && !/^(?:diff|patch)$/i.test(written)) {
        return trust("Fence", { code, language: written }, []);
      }
      // A citation stands where the language would.
      const language = (startLine === undefined && written) || fileLanguage(path ?? "") || "";
      return trust("Sketch", { code, language, path, startLine }, []);
    },
  };

  const content = unified()
    .use(remarkRehype, { handlers })
    .use(rehypeSanitize, schema)
    .runSync(shownTree(plan));
  eachElement(content, (node) => {
    if (node.data && "trusted" in node.data) {
      Object.assign(node, trusted[Number(node.data.trusted)]);
    }
  });
  return content;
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
