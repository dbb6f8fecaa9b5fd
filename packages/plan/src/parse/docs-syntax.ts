const fence =
  /^[ \t>]*(?:(?:[-+*]|\d+[.)])[ \t]+)*(?<marks>`{3,}(?=[^`\n]*$)|~{3,})[\s\S]*?(?:\n[ \t>]*\k<marks>[`~]*[ \t]*\r?$|$(?![\s\S]))/;
const frontMatter = /(?<![\s\S])---[ \t]*\r?\n[\s\S]*?^---[ \t]*\r?$/;
const escaped = /\\[\\<$`]/;
const inlineCode = /(?<ticks>`+)[^\n]*?\k<ticks>/;
const ourTag = /<\/?(?:CodeDiff|CodeSnippet|FileChanges|Annotation)\b[^>]*>/;
// Within a line, `<!--` may be part of a string, so only one that starts a line can hide a block.
const comment =
  /(?<comment><!--(?:(?<=^[ \t>]*<!--)[\s\S]*?|(?:(?!<(?:CodeDiff|CodeSnippet|FileChanges)\b)[\s\S])*?)-->)/;
const headingId = /(?<id>\{#[^\s{}]+\})(?=[ \t]*\r?$)/;
const math = /(?<math>\$\$[^$]+\$\$|\$[^$\n]+\$)/;

const tokens = new RegExp(
  [frontMatter, fence, escaped, inlineCode, ourTag, comment, headingId, math]
    .map(({ source }) => source)
    .join("|"),
  "gm",
);

/**
 * Blanks what docs hosts such as Docusaurus add to MDX: `{#id}` after a heading, HTML comments and
 * math. Every offset stays. A block inside a comment goes with it, as it does from the host's page.
 */
export function withoutDocsSyntax(text: string): string {
  return text.replace(tokens, (token, ...rest) => {
    const groups: Record<string, string | undefined> = rest.at(-1);
    if (groups.comment ?? groups.id) return token.replace(/[^\r\n]/g, " ");
    // Two dollar signs that are no math must not hide a block between them.
    return groups.math && !ourTag.test(token) ? token.replace(/[{}<>]/g, "x") : token;
  });
}
