import { changedWord, type DiffView, type ViewLine } from "@plandiff/core";
import { renderToStaticMarkup } from "react-dom/server";
import { describe, expect, test } from "vitest";
import { CodeDiff, codeHtml, components, Diff } from "./index.ts";

const added: ViewLine = { kind: "add", text: "let a", newLine: 1 };

const view: DiffView = {
  type: "diff",
  id: "content-plan",
  file: "src/a.ts",
  revision: "r1",
  status: "modified",
  binary: false,
  added: 1,
  removed: 0,
  showLineNumbers: true,
  showLineCounts: false,
  patchHeader: "",
  annotations: [],
  hunks: [{ lines: [added] }],
};

const render = (changes: Partial<DiffView>) =>
  renderToStaticMarkup(<Diff view={{ ...view, ...changes }} />);
const renderLines = (...lines: ViewLine[]) => render({ hunks: [{ lines }] });

describe("a line", () => {
  test("has no span for plain text, and one mark around a run of changed tokens", () => {
    const line = {
      ...added,
      text: "let a = 1;",
      spans: [3, 1, 6, 0, 8, changedWord, 9, 4 + changedWord, 10, 0],
    };
    expect(codeHtml(line)).toBe("<pd-k>let</pd-k> a <ins>= <pd-d>1</pd-d></ins>;");
  });

  test("keeps characters that HTML parsing would change out of the markup", () => {
    expect(codeHtml({ ...added, text: "a\0\rb" })).toBe(
      'a<span class="u" title="U+0000" data-code="0000"></span><span class="u" title="U+000D" data-code="000D"></span>b',
    );
  });

  test("marks a hidden character, but not a joiner that a token boundary cuts off from its word", () => {
    const line = { ...added, text: "می\u200cروم,\u3164", spans: [2, 0, 3, changedWord, 8, 0] };
    expect(codeHtml(line)).toBe(
      'می<ins>\u200c</ins>روم,<span class="u" title="U+3164" data-code="3164">\u3164</span>',
    );
  });

  test("shows CRLF only where endings are mixed; otherwise the caption says it once", () => {
    const crlf: ViewLine = { ...added, cr: true };
    const marks = (html: string) => html.match(/[\w-]+(?=">CRLF)/g);
    expect(marks(renderLines(added))).toBeNull();
    expect(marks(renderLines(crlf, added, crlf))).toEqual(["x", "x"]);
    expect(marks(renderLines(crlf, crlf, { ...added, noNewline: true }))).toEqual(["pd-badge"]);
  });

  test("says when it has no newline", () => {
    expect(renderLines({ ...added, noNewline: true })).toContain("No newline at end of file");
  });
});

describe("the caption", () => {
  test.each<[Partial<DiffView>, string]>([
    [{}, "src/<wbr/></span><b>a.ts</b>"],
    [{ status: "added" }, "New file"],
    [{ status: "deleted" }, "Deleted"],
    [{ status: "renamed", oldPath: "lib/b.ts" }, "lib/<wbr/>b.ts"],
    [{ oldMode: "100644", newMode: "100755" }, "Mode 100644 → 100755"],
    [{ showLineCounts: true }, "1 line added, 0 lines removed"],
  ])("of %o has %s", (changes, text) => {
    expect(render(changes)).toContain(text);
  });
});

test.each<[Partial<DiffView>, string]>([
  [{ status: "added" }, "Empty file added."],
  [{ binary: true }, "Binary file changed."],
  [{ binary: true, status: "deleted" }, "Binary file deleted."],
  [{ oldMode: "100644", newMode: "100755" }, "File mode changed from 100644 to 100755."],
])("a diff with no hunks, %o, says: %s", (changes, sentence) => {
  expect(render({ ...changes, hunks: [] })).toContain(sentence);
});

describe("the MDX components", () => {
  test("take a note's body from a slotted child or from a prop", () => {
    const model = JSON.stringify({ ...view, annotations: [{ side: "new", start: 1, end: 1 }] });
    const fromChild = renderToStaticMarkup(
      <CodeDiff model={model}>
        <div slot="note0">Why</div>
      </CodeDiff>,
    );
    expect(fromChild).toContain('<div class="pd-prose">Why</div>');
    expect(renderToStaticMarkup(<CodeDiff model={model} note0="Why" />)).toBe(fromChild);
  });

  test.each(Object.entries(components))(
    "%s says so when the plugin did not run",
    (name, Component) => {
      expect(() => renderToStaticMarkup(<Component />)).toThrow(
        new RegExp(`^<${name}>.*remark plugin did not run.*plandiff/remark`),
      );
    },
  );
});

test("a diff with annotations shows the line numbers that their badges cite", () => {
  expect(render({ showLineNumbers: false })).not.toContain("<td>1</td>");
  const annotations = [{ side: "new", start: 1, end: 1 }] as DiffView["annotations"];
  expect(render({ showLineNumbers: false, annotations })).toContain("<td>1</td>");
});
