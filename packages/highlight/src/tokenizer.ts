import { codeToTokens, isSupportedLanguage, type Theme } from "@pierre/highlights";
import { tokenKinds } from "@plandiff/core";

/** A scope such as `keyword` also covers `keyword.control`. What is not listed is plain. */
const scopes: Record<(typeof tokenKinds)[number], string[]> = {
  plain: [],
  keyword: ["keyword", "preproc", "diff.minus"],
  string: ["string", "text.literal", "link_uri"],
  comment: ["comment", "keyword.jsdoc", "type.jsdoc", "variable.jsdoc"],
  constant: [
    "constant",
    "number",
    "boolean",
    "variable.special",
    "attribute",
    "property.json_key",
    "type.builtin",
    "title",
    "string.escape",
    "variant",
  ],
  function: ["function", "selector", "link_text"],
  type: ["type", "constructor", "enum", "tag.component"],
  tag: ["tag", "diff.plus"],
};

// The library returns colours, not kinds, so each kind gets a colour that encodes its index.
const colors = tokenKinds.map((_, index) => `#00000${index}`);
const theme: Theme = {
  name: "plandiff",
  appearance: "light",
  style: {
    "editor.foreground": colors[0],
    syntax: Object.fromEntries(
      tokenKinds.flatMap((kind, index) =>
        scopes[kind].map((scope) => [scope, colors[index] ?? ""]),
      ),
    ),
  },
};

/** Whether the tokenizer has a grammar by this name or file extension. */
export function isLanguage(name: string): boolean {
  return isSupportedLanguage(name) && !/^(?:ansi|plain|plaintext|text|txt)$/i.test(name);
}

/**
 * Tokenises consecutive lines, which hold no line ending. Each line gets flat pairs of end offset
 * and token kind, with neighbours of one kind merged. Spaces have no colour, so they join a neighbour.
 */
export function tokenize(lines: readonly string[], language: string): number[][] {
  const { tokens } = codeToTokens(lines.join("\n"), { lang: language, theme });
  return tokens.map((line) => {
    const spans: number[] = [];
    let end = 0;
    for (const { content, color } of line) {
      end += content.length;
      const kind = color ? color.charCodeAt(6) - 48 : 0;
      const isBlank = content.charCodeAt(0) <= 32 && content.trim() === "";
      const last = spans.length - 1;
      if (last > 0 && (isBlank || spans[last] === kind)) spans[last - 1] = end;
      else if (!isBlank || line.length === 1) spans.push(end, kind);
    }
    return spans;
  });
}
