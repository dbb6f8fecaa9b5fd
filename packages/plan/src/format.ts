/** The syntax that a plan is written in. */
export type PlanFormat = "mdx" | "markdown";

/** Whether a file's name says that it is Markdown. */
export function isMarkdownPath(path: string): boolean {
  return /\.md$/i.test(path);
}

/** Whether a search of a folder takes a Markdown text for a plan: a diff fence in it has `file=`. */
export async function isMarkdownPlan(text: string): Promise<boolean> {
  return /(?:```|~~~)[ \t]*diff[ \t](?:.*[ \t])?file=/i.test(text);
}
