import { changedWord, type SnippetView, tokenKinds, type ViewLine } from "@plandiff/core";
import fc from "fast-check";
import { parseFragment } from "parse5";
import { renderToStaticMarkup } from "react-dom/server";
import { expect, test } from "vitest";
import { seed } from "../../../test/seed.ts";
import { Snippet } from "./index.ts";

const piece = fc.oneof(
  fc.constantFrom(...`<>&"' \t\r\0\f\u0085\u2028\u202e\u200d\ufeff`),
  fc.constantFrom("</td>", "<tr>", "<!--", "<b id=a>", '" id="a', "&amp;", "&#60", "&lt", "$&"),
  fc.string({ unit: "binary", maxLength: 3 }).map((text) => text.replaceAll("\n", "")),
);
const style = fc
  .tuple(fc.nat(tokenKinds.length - 1), fc.constantFrom(0, changedWord))
  .map(([kind, changed]) => kind + changed);

const anyLine = fc
  .record({
    kind: fc.constantFrom("context", "add", "remove"),
    tokens: fc.array(fc.tuple(piece, style), { maxLength: 8 }),
    coloured: fc.boolean(),
  })
  .map(({ kind, tokens, coloured }): ViewLine => {
    let text = "";
    const spans = tokens.flatMap(([part, style]) => {
      text += part;
      return part ? [text.length, style] : [];
    });
    return { kind, text, newLine: 1, spans: coloured ? spans : undefined };
  });

const descendants = (node) =>
  (node.childNodes ?? []).flatMap((child) => [child, ...descendants(child)]);
const attribute = (node, name) => node.attrs.find((found) => found.name === name)?.value;

/** A cell's text. A box is empty when its character would not survive parsing. */
function textOf(node) {
  if (node.nodeName === "#text") return node.value;
  if (node.nodeName === "pd-v") return "";
  const code = attribute(node, "data-code");
  if (code && node.childNodes.length === 0) return String.fromCodePoint(Number(`0x${code}`));
  return node.childNodes.map(textOf).join("");
}

const ownMarkup =
  /^(#text|br|ins|del|pd-[a-z]|span class=[ib]|span class=u title=U\+(\w+) data-code=\2)$/;

test.each([
  ["without notes", []],
  ["with a note", [{ side: "new", start: 1, end: 1 }]],
])("in a hunk %s, any line is its cell's text and adds no markup", (_, annotations) => {
  fc.assert(
    fc.property(anyLine, (line) => {
      const view = { type: "snippet", id: "a", lines: [line], annotations } as SnippetView;
      const nodes = descendants(parseFragment(renderToStaticMarkup(<Snippet view={view} />)));
      const rows = nodes.find((node) => node.nodeName === "tbody").childNodes;
      expect(rows).toHaveLength(1 + annotations.length);
      expect(rows[0].childNodes).toHaveLength(1 + annotations.length);

      const cell = rows[0].childNodes.at(-1);
      expect(textOf(cell)).toBe(line.text);
      expect(cell.attrs.map(({ name, value }) => `${name}=${value}`).join(" ")).toMatch(
        /^class=c( \w)?( data-indent=\d+t?)?$/,
      );
      for (const { nodeName, attrs = [] } of descendants(cell)) {
        const tag = [nodeName, ...attrs.map(({ name, value }) => `${name}=${value}`)].join(" ");
        expect(tag).toMatch(ownMarkup);
      }
    }),
    { seed, numRuns: 500 },
  );
});
