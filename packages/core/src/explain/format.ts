import type { Explanation } from "./explain-rule.ts";

/** An explanation as Markdown, without a heading. */
export function toMarkdown({ summary, details, bad, good, command }: Explanation): string {
  return [
    summary,
    ...details,
    `**Bad example**${reportedBy(command)}:`,
    fenced(bad),
    "**Good example**:",
    fenced(good),
  ].join("\n\n");
}

/** An explanation as text for a terminal, without a heading. */
export function toPlainText({ summary, details, bad, good, command }: Explanation): string {
  return [
    ...[summary, ...details].map(wrap),
    `Bad example${reportedBy(command)}:`,
    indent(bad),
    "Good example:",
    indent(good),
  ].join("\n\n");
}

function reportedBy(command: string | undefined): string {
  return command ? `, reported by \`${command}\`` : "";
}

/** Puts an example in a code fence that is longer than any fence inside it. */
function fenced(example: string): string {
  const longest = Math.max(2, ...(example.match(/`+/g) ?? []).map((run) => run.length));
  const fence = "`".repeat(longest + 1);
  return `${fence}mdx\n${example}\n${fence}`;
}

/** Breaks a paragraph at spaces into lines of at most 80 characters. */
function wrap(paragraph: string): string {
  return paragraph.replace(/(.{1,80})(?: |$)/g, "$1\n").trimEnd();
}

function indent(example: string): string {
  return example.replace(/^(?=.)/gm, "    ");
}
