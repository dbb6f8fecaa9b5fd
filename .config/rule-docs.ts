import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Explanation } from "../packages/core/src/explain/explain-rule.ts";
import { toMarkdown } from "../packages/core/src/explain/format.ts";
import { type Rule, revealHidden, rules, severityOf } from "../packages/core/src/index.ts";

const introduction = `# plandiff rules

Every problem that plandiff reports names one of these rules. An error fails a check or a build. A
warning fails only when you pass \`--strict\`. To read a rule in the terminal, run
\`plandiff explain <rule>\`.`;

/** The explanation of every rule, by its id. */
export function readExplanations(): Record<string, Explanation> {
  return Object.fromEntries(rules.map((rule) => [rule, readExplanation(rule)]));
}

/** The Markdown of `dist/rules.html`, the page that each problem's `url` points to. */
export function rulesPageSource(): string {
  const sections = rules.toSorted().map((rule) => {
    const explanation = readExplanation(rule);
    return `## ${rule}\n\nSeverity: ${explanation.severity}\n\n${toMarkdown(explanation)}`;
  });
  return [introduction, ...sections].join("\n\n");
}

/** Reads a rule's folder in `fixtures/rules`. A missing file fails the build. */
function readExplanation(rule: Rule): Explanation {
  const path = (name: string): string => join("fixtures/rules", rule, name);
  const read = (name: string): string => readFileSync(path(name), "utf8").trimEnd();
  const [summary = "", ...details] = read("about.md")
    .split(/\n{2,}/)
    .map((paragraph) => paragraph.replaceAll("\n", " "));
  const command = existsSync(path("command.json"))
    ? `plandiff ${JSON.parse(read("command.json")).args.join(" ")} plan.mdx`
    : undefined;
  return {
    rule,
    severity: severityOf(rule),
    summary,
    details,
    bad: revealHidden(read("bad.mdx")),
    good: revealHidden(read("good.mdx")),
    command,
  };
}
