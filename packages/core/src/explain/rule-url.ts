import type { Rule } from "../rules.ts";

/** The `file:` URL of `rules.html`, which the build writes beside the package's code. */
function rulesPageUrl(): string {
  // Users bundle the remark plugin. `new URL(path, import.meta.url)` would make their bundler copy
  // the page as an asset, and a CommonJS bundle has no `import.meta.url` at all.
  return (import.meta.url ?? "").replace(/[^/]*$/, "rules.html");
}

/** The URL of a rule's section in the rules page. */
export function ruleUrl(rule: Rule): string {
  return `${rulesPageUrl()}#${rule}`;
}
