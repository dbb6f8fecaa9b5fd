import { describe, expect, test } from "vitest";
import { mentionsComponents } from "../format.ts";
import { readPlanInHost } from "../read-in-host.ts";

const hunk = "@@ -1,2 +1,2 @@\n-a\n+b\n c\n";
const block = ({ name = "CodeDiff", attributes = 'file="a.ts"', info = "diff", note = "" } = {}) =>
  `<${name} ${attributes}>\n\n\`\`\`${info}\n${hunk}\`\`\`\n\n${note}\n\n</${name}>\n`;
const problemsOf = (source: string) =>
  readPlanInHost(source).problems.map((problem) => ({
    ...problem,
    at: source.slice(problem.place.start.offset, problem.place.end.offset),
  }));
const saying = (text: string) => expect.stringContaining(text);

describe("a name in the wrong case", () => {
  test.each([
    ["Codediff", "CodeDiff"],
    ["codeDiff", "CodeDiff"],
    ["CODESNIPPET", "CodeSnippet"],
  ])("%s is refused", (name, meant) => {
    const source = `import Other from "./${name}.js"\n\n${block({ name })}`;
    expect(mentionsComponents(source)).toBe(true);
    expect(problemsOf(source)).toMatchObject([
      { rule: "unknown-component", hint: saying(`Did you mean \`<${meant}>\`?`) },
    ]);
  });

  test.each([
    ['import Codediff from "./a.js"', "Codediff"],
    ['import { Diff as Codediff } from "./a.js"', "Codediff"],
    ["export const Codediff = () => null", "Codediff"],
    ["", "CodeDiffs"],
  ])("after `%s`, %s is the page's own", (esm, name) => {
    expect(problemsOf(`${esm}\n\n${block({ name })}`)).toEqual([]);
  });
});

test.each([
  ['lang="x"', saying("the colours follow"), ["missing-attribute", "unknown-attribute"]],
  ['theme="dark"', undefined, ["missing-attribute", "unknown-attribute"]],
  ['file="a.ts" title="b.ts"', undefined, ["unknown-attribute"]],
  ['path="Makefile"', "Did you mean `file`?", ["unknown-attribute"]],
])("the hint for %s", (attributes, hint, rules) => {
  const problems = problemsOf(block({ attributes }));
  expect(problems.map(({ rule }) => rule)).toEqual(rules);
  expect(problems.at(-1).hint).toEqual(hint);
});

test.each([
  ["1-1", 'For one line, write `lines="1"`.'],
  ["1,2", saying("one run of lines")],
  ["1–2", 'Join the numbers with a plain hyphen, not `–`: `lines="1-2"`.'],
  ["2-1", 'The lower number comes first: `lines="1-2"`.'],
  ["L1 - L02", 'Write `lines="1-2"`.'],
  ["0", "Lines count from 1."],
  ["all", 'For example, `lines="8-9"`.'],
])('the hint for lines="%s"', (lines, hint) => {
  const note = `<Annotation lines="${lines}">Why.</Annotation>`;
  expect(problemsOf(block({ note }))).toMatchObject([{ rule: "invalid-attribute", hint }]);
});

test.each([
  [
    block({ note: '<Annotation lines="1">A Promise<void>.</Annotation>' }),
    "<void>",
    "`Promise<void>`",
  ],
  [block({ note: '<Annotation lines="1">\n  A List<T>.\n</Annotation>' }), "<T>", "`List<T>`"],
  ["Run it on <host> first.", "<host>", "close it with `</host>`"],
  ["One<br>two", "<br>", "`<br />`"],
  ["Pass {a: 1} to it.", "{a: 1}", "inline code"],
  ["<Chart size={a: 1} />", "{a: 1}", "in quotes"],
  ["import the queue first", "import the queue first", "another word"],
])("MDX's error in %j is put in the author's terms", (source, at, hint) => {
  expect(problemsOf(source)).toMatchObject([
    {
      rule: "mdx-syntax",
      at,
      message: expect.stringMatching(/^Found .+, expected /),
      hint: saying(hint),
    },
  ]);
});

describe("fence-flattened", () => {
  const example = '\n\n<CodeDiff file="a">\n~~~diff -a +b ~~~\n</CodeDiff>\n\n';
  const flattened = '<CodeDiff file="a.ts">\n  ```diff -a +b ```\n</CodeDiff>\n';

  test.each([
    block({ info: "diff +1 -1" }),
    block({ info: "diff +1 -1" }).replace("\n\n", "\n"),
    block({ info: "diff -u output" }),
    `export const example = \`${example}\`;\n`,
    `export const all = {\n  a: "}",\n\n  b: \`${example}\`,\n};\n`,
    `<Code code={\`${example}\`} />\n`,
  ])("is not raised by %j, which hides no real one", (source) => {
    expect(problemsOf(source)).toEqual([]);
    expect(problemsOf(`${source}\n${flattened}`)).toMatchObject([{ at: "```diff -a +b ```" }]);
  });

  test("is raised when wrapping leaves the closing marks on a line of their own", () => {
    expect(problemsOf(flattened.replace("+b ", "+b\n  "))).toMatchObject([
      { rule: "fence-flattened" },
    ]);
  });
});
