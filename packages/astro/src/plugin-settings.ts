import { type Problem, problemText } from "@plandiff/core";

/** What the integration hands to the plugin of either processor. */
export interface PluginSettings {
  /** The module whose default export draws each component. */
  modules: { CodeDiff: string; CodeSnippet: string; FileChanges: string };
  warn(message: string): void;
}

/** Logs the warnings among the problems, which Astro would otherwise drop. */
export function logWarnings(
  { warn }: PluginSettings,
  problems: readonly Problem[],
  path: string | undefined,
): void {
  for (const problem of problems) {
    if (problem.severity === "warning") warn(problemText(problem, path));
  }
}
