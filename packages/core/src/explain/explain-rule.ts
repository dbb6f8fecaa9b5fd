import explanations from "virtual:rule-docs";
import type { Rule, Severity } from "../rules.ts";

/** Everything that a reader can learn about a rule. */
export interface Explanation {
  rule: Rule;
  severity: Severity;
  /** One sentence of Markdown: the first paragraph of the rule's `about.md`. */
  summary: string;
  /** The other paragraphs, each on one line. */
  details: string[];
  /** A plan that breaks the rule and one that does not. Hidden characters are spelled out. */
  bad: string;
  good: string;
  /** For a rule that compares a plan with code: the command that reports the bad example. */
  command?: string;
}

/** Looks up a rule's severity, text and examples. The build inlines them from `fixtures/rules`. */
export function explainRule(rule: Rule): Explanation {
  return explanations[rule];
}
