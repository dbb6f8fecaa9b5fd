// An entry of its own, so that only the code that explains a rule carries the rules' texts.
export { explainRule } from "./explain-rule.ts";
export { toMarkdown, toPlainText } from "./format.ts";
export { ruleUrl } from "./rule-url.ts";
