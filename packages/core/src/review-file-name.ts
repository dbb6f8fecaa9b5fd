/** The file beside a plan that holds its comments and verdicts. */
export function reviewFileOf(planPath: string): string {
  return `${planPath.replace(/\.mdx?$/i, "")}.review.json`;
}
