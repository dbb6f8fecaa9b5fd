/** Whether a file's name says that it is Markdown. */
export function isMarkdownPath(path: string): boolean {
  return /\.md$/i.test(path);
}

/**
 * Whether a search of a folder takes a Markdown text for a plan: it has a list, or a diff fence
 * with `file=`. An example inside another fence or a comment does not count.
 */
export async function isMarkdownPlan(text: string): Promise<boolean> {
  if (!/(?:```|~~~)(?:[^\r\n`~]{0,999}[ \t]file=|[ \t]*files\b)/i.test(text)) return false;
  return (await import("./markdown/read-markdown.ts")).hasFileFence(text);
}

/** Whether a text has a line that names a diff's file, as git writes it. */
export function hasFileHeader(text: string): boolean {
  return /^[ \t>]*(?:diff --git|\+\+\+) \S/m.test(text);
}

/** Whether a document may contain a plandiff component. The plugins skip all other documents. */
export function mentionsComponents(text: string): boolean {
  return /<\/?(?:CodeDiff|CodeSnippet|FileChanges)\b/i.test(text) || /<Annotation\b/.test(text);
}
