export { explainRule } from "./explain-rule.ts";
export { toMarkdown, toPlainText } from "./format.ts";
export { rulesPageUrl, ruleUrl } from "./rule-url.ts";
