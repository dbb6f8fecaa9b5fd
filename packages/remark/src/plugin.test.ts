import { compile, evaluate } from "@mdx-js/mdx";
import * as runtime from "react/jsx-runtime";
import { renderToStaticMarkup } from "react-dom/server";
import { expect, test } from "vitest";
import { remarkPlandiff } from "./plugin.ts";

const remarkPlugins = [remarkPlandiff];
const block = (notes: string) =>
  `<CodeDiff file="a.ts">\n\n\`\`\`diff\n@@ -8 +8 @@\n-a\n+b\n\`\`\`\n\n${notes}\n\n</CodeDiff>\n`;

test.each([
  ["on one line", '<Annotation lines="8">Very **safe**.</Annotation>'],
  ["on several lines", '<Annotation lines="8">\n  Very **safe**.\n</Annotation>'],
])("the component gets the model, and an annotation %s as a paragraph", async (_, note) => {
  const { default: Content } = await evaluate(block(note), { ...runtime, remarkPlugins });
  const models = [];
  const CodeDiff = ({ model, children }) => {
    models.push(JSON.parse(model));
    return children;
  };
  expect(renderToStaticMarkup(Content({ components: { CodeDiff } }))).toBe(
    '<div slot="note0"><p>Very <strong>safe</strong>.</p></div>',
  );
  expect(models).toMatchObject([
    { file: "a.ts", annotations: [{ side: "new", start: 8, end: 8 }] },
  ]);
});

test("a document that only shows the components compiles as it does without the plugin", async () => {
  const source = `Use \`<CodeDiff>\`:\n\n\`\`\`\`mdx\n${block("Prose.")}\`\`\`\`\n`;
  expect(String(await compile(source, { remarkPlugins }))).toBe(String(await compile(source)));
});

test("a syntax error in a document without the components stays MDX's own", async () => {
  await expect(compile("a <3 b", { remarkPlugins })).rejects.toMatchObject({
    source: "micromark-extension-mdx-jsx",
  });
});

test("the thrown error lists every error with its file and line", async () => {
  const value = block('<Annotation lines="1">One.</Annotation>\n\nProse.');
  await expect(compile({ path: "plan.mdx", value }, { remarkPlugins })).rejects.toThrow(
    /2 errors:\nplan\.mdx:9:13: .*\(annotation-range\).*plan\.mdx:11:1: .*\(unexpected-child\)/s,
  );
});
