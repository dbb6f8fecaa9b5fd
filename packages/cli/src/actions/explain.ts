import { quote, type Rule, rules } from "@plandiff/core";
import { explainRule, toPlainText } from "@plandiff/core/explain";
import { closest, distance } from "fastest-levenshtein";
import { UsageError } from "../exit.ts";
import { severityColours } from "../reporters/summary.ts";
import { type Paint, paintFor } from "../terminal.ts";

/** Prints the rule with this name, or a list of all rules if there is no name. */
export function explain(name: string | undefined): void {
  const paint = paintFor(process.stdout);
  const text = name === undefined ? listRules(paint) : describeRule(findRule(name), paint);
  process.stdout.write(`${text}\n`);
}

function listRules(paint: Paint): string {
  const width = Math.max(...rules.map((rule) => rule.length));
  const lines = rules.toSorted().map((rule) => {
    const { severity, summary } = explainRule(rule);
    const label = paint(severityColours[severity], severity.padEnd("warning".length));
    return `${paint("bold", rule.padEnd(width))}  ${label}  ${summary}`;
  });
  return `${lines.join("\n")}\n\nRun \`plandiff explain <rule>\` for details and examples.`;
}

function describeRule(rule: Rule, paint: Paint): string {
  const explanation = explainRule(rule);
  const severity = paint(severityColours[explanation.severity], explanation.severity);
  return `${paint("bold", rule)} (${severity})\n\n${toPlainText(explanation)}`;
}

function findRule(name: string): Rule {
  const rule = rules.find((id) => id === name);
  if (rule) return rule;
  const similar = similarRules(name.toLowerCase()).map(quote);
  const choices = new Intl.ListFormat("en-GB", { type: "disjunction" }).format(similar);
  const advice = choices ? `Did you mean ${choices}?` : "Run `plandiff explain` to list the rules.";
  throw new UsageError(`there is no rule named ${quote(name)}. ${advice}`);
}

/** The rules whose id contains the name, or else the one with the closest spelling. */
function similarRules(name: string): string[] {
  const containing = name.length > 2 ? rules.filter((rule) => rule.includes(name)) : [];
  if (containing.length > 0) return containing;
  const nearest = closest(name, rules);
  return distance(name, nearest) <= nearest.length / 2 ? [nearest] : [];
}
