/** An error fails a check or a build. A warning fails only `--strict`. */
export type Severity = "error" | "warning";

/** Every rule and its severity. A rule's text and examples are in `fixtures/rules/<id>/`. */
const severities = {
  "unknown-attribute": "error",
  "duplicate-attribute": "error",
  "missing-attribute": "error",
  "invalid-attribute": "error",
  "missing-fence": "error",
  "fence-language": "error",
  "unexpected-child": "error",
  "unknown-component": "error",
  "hidden-block": "error",
  "empty-diff": "error",
  "diff-line": "error",
  "hunk-header": "error",
  "hunk-count": "error",
  "hunk-range": "error",
  "hunk-order": "error",
  "multi-file": "error",
  "combined-diff": "error",
  "commit-header": "error",
  "terminal-colors": "error",
  "needs-hunk-header": "error",
  "annotation-range": "error",
  "annotation-content": "error",
  "annotation-text": "error",
  "list-entry": "error",
  "fence-closed-early": "error",
  "fence-indent": "error",
  "fence-flattened": "error",
  "mdx-syntax": "error",
  "not-static": "error",
  limit: "error",
  "file-mismatch": "warning",
  "identical-lines": "warning",
  "hidden-character": "warning",
  "ignored-option": "warning",
  "dropped-tag": "warning",
  "broken-diagram": "warning",
  "missing-image": "warning",
  conflict: "error",
  "outside-repository": "error",
  "unexpected-state": "error",
  "unplanned-change": "error",
  unpatchable: "error",
  "moved-lines": "warning",
  "ambiguous-match": "warning",
  "already-applied": "warning",
  "misleading-path": "warning",
  "file-encoding": "warning",
  "elided-code": "warning",
  "amended-plan": "error",
  "not-approved": "error",
  "broken-review": "error",
  "stale-plan": "warning",
  "bare-diff": "warning",
  "unlisted-file": "warning",
  "unknown-file": "warning",
  "inferred-diff": "warning",
  "misquoted-code": "warning",
  "guessed-lines": "warning",
  "not-in-patch": "warning",
} as const satisfies Record<string, Severity>;

/** The id of a rule. Later releases may add ids. */
export type Rule = keyof typeof severities;

/** Every rule id. */
export const rules = Object.keys(severities) as Rule[];

/** The severity of a rule's problems. */
export function severityOf(rule: Rule): Severity {
  return severities[rule];
}

/** The sentence that ends a problem's message, and tells the reader how to learn more. */
export function explainAdvice(rule: Rule): string {
  return `Run \`plandiff explain ${rule}\` for details and examples.`;
}
