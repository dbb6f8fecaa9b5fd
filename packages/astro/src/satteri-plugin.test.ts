import { compile } from "@mdx-js/mdx";
import remarkFrontmatter from "remark-frontmatter";
import remarkGfm from "remark-gfm";
import { markdownToHtml, mdxToJs } from "satteri";
import { describe, expect, it } from "vitest";
import { caseFixtures, ruleFixtures } from "../../../test/fixtures.ts";
import { remarkPlugin } from "./remark-plugin.ts";
import { satteriPlugin } from "./satteri-plugin.ts";

const modules = { CodeDiff: "ours/diff", CodeSnippet: "ours/snippet", FileChanges: "ours/list" };

const compilers = {
  remark: async (source, settings) =>
    String(
      await compile(source, {
        remarkPlugins: [remarkFrontmatter, remarkGfm, remarkPlugin(settings)],
      }),
    ),
  satteri: async (source, settings) =>
    (await mdxToJs(source, { mdastPlugins: [satteriPlugin(settings)] })).code,
};

/** All that a host makes of a document: its problems, or the models that it compiled in. */
async function outcome(processor, source) {
  const warnings = [];
  try {
    const code = await compilers[processor](source, { modules, warn: (w) => warnings.push(w) });
    const literals = code.match(/(?<=model: )"(?:[^"\\]|\\.)*"/g) ?? [];
    const models = literals.map((literal) => JSON.parse(new Function(`return ${literal}`)()));
    return { warnings, models, slots: code.match(/slot: "note\d+"/g), code };
  } catch (error) {
    if (!error.problems) throw error;
    return { problems: error.problems };
  }
}

const block = (tag = "") =>
  `<CodeDiff file="a.ts"${tag}>\n\n\`\`\`diff\n@@ -1 +1 @@\n-a\n+b\n\`\`\`\n\n<Annotation lines="1">Why **not**.</Annotation>\n\n</CodeDiff>\n`;

describe("Sätteri and remark agree", () => {
  const extra = [
    { file: "a tag closed inside a list", source: block().replace("</CodeDiff>", "é\n\n- $&") },
    { file: "nesting past the limit", source: `${block()}\n${"- ".repeat(100_000)}a` },
    { file: "astral characters before a problem", source: `😀 é 漢\n\n${block(' é="😀" x')}` },
    { file: "a block in a list in a quote", source: `> - a\n>\n${block().replace(/^/gm, ">   ")}` },
  ];
  it.each([...ruleFixtures(), ...caseFixtures(), ...extra])("on $file", async ({ source }) => {
    const { code: _remark, ...expected } = await outcome("remark", source);
    const { code: _satteri, ...actual } = await outcome("satteri", source);
    expect(actual).toEqual(expected);
  });
});

describe.each(["remark", "satteri"])("under %s", (processor) => {
  it("imports only the components that the page uses, and keeps its notes", async () => {
    const { code, models } = await outcome(processor, block());
    expect(models).toMatchObject([{ file: "a.ts", added: 1, removed: 1 }]);
    expect(code).toContain('import CodeDiff from "ours/diff"');
    expect(code).not.toContain("ours/snippet");
    expect(code).toMatch(/strong, \{\s*children: "not"/);
  });

  it("prepares and imports a list on a page with no diff", async () => {
    const source = "<FileChanges>\n\n```files\nA a.ts # Why.\ndocs/\n```\n\n</FileChanges>\n";
    const { code, models } = await outcome(processor, source);
    const entries = [{ path: "a.ts", status: "added", note: "Why." }, { path: "docs/" }];
    expect(models).toMatchObject([{ type: "list", entries }]);
    expect(code).toContain('import FileChanges from "ours/list"');
    expect(code).not.toContain("ours/diff");
  });

  it("imports nothing where a component is only mentioned", async () => {
    expect((await outcome(processor, "Write `<CodeDiff>`.")).code).not.toContain("ours/");
  });

  it.each([
    ['import CodeDiff from "./mine.astro"', false],
    ['import {\n  A,\n  Mine as CodeDiff,\n} from "./mine.js"', false],
    ["export const CodeDiff = () => null", false],
    ['import { CodeDiff as Other } from "./mine.js"', true],
    ['import Other from "./CodeDiff.astro"', true],
    ['export const name = "CodeDiff"', true],
  ])("after `%s`, imports ours: %s", async (esm, ours) => {
    const { code } = await outcome(processor, `${esm}\n\n${block()}`);
    expect(code.includes("ours/diff")).toBe(ours);
  });

  it("logs a warning with its place", async () => {
    const { warnings } = await outcome(processor, block().replace("+b", "+a"));
    expect(warnings).toEqual([expect.stringMatching(/^5:1: .*\(identical-lines\)/)]);
  });
});

describe("a .md file is left alone", () => {
  const settings = { modules, warn: () => {} };
  const source = '<CodeDiff file="a">\n\n```diff\n ```\n+a\n```\n\n</CodeDiff>\n';

  it("by the remark plugin", async () => {
    const file = await compile(source, { format: "md", remarkPlugins: [remarkPlugin(settings)] });
    expect(file.messages).toEqual([]);
  });

  it("by the Sätteri plugin", async () => {
    const { html } = await markdownToHtml(source, { mdastPlugins: [satteriPlugin(settings)] });
    expect(html).toBe(markdownToHtml(source).html);
  });
});
