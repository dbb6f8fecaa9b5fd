import { root } from "astro:config/server";
import { fileURLToPath } from "node:url";
import type { MarkdownInstance } from "astro";
import { checkExamples, type ReportedProblem } from "./check-examples.ts";
import { runOnCode } from "./run-on-code.ts";

/** A rule as its folder in `fixtures/rules` describes it. */
export interface RuleEntry {
  id: string;
  About: MarkdownInstance<object>["Content"];
  bad: string;
  good: string;
  /** The command that finds the problem in `bad`, what it says, and the lines it points at. */
  report: { command: string; text: string; lines: number[] };
}

const folder = "../../../fixtures/rules";
const descriptions = import.meta.glob<RuleEntry["About"]>("../../../fixtures/rules/*/about.md", {
  import: "Content",
  eager: true,
});
const examples = import.meta.glob<string>("../../../fixtures/rules/*/{bad,good}.mdx", {
  query: "?raw",
  import: "default",
  eager: true,
});

const commands = import.meta.glob("../../../fixtures/rules/*/command.json");

/** Every rule, in alphabetical order. */
export function readRules(): RuleEntry[] {
  const reports = [[], ["--standalone"]].map((flags) => ({
    flags,
    problems: checkExamples(flags),
  }));
  return Object.entries(descriptions).map(([path, About]) => {
    const id = path.slice(folder.length + 1, -"/about.md".length);
    const report =
      `${folder}/${id}/command.json` in commands ? codeReport(id) : checkReport(id, reports);
    return { id, About, report, bad: example(id, "bad"), good: example(id, "good") };
  });
}

/** What `check` says about a rule's bad example, with the first set of flags that reports it. */
function checkReport(
  id: string,
  reports: { flags: string[]; problems: ReportedProblem[] }[],
): RuleEntry["report"] {
  const inExample = ({ file }: ReportedProblem): boolean => file === `${id}/bad.mdx`;
  const report = reports.find(({ problems }) => problems.some(inExample));
  if (!report) throw new Error(`fixtures/rules/${id}/bad.mdx has no problem.`);
  const problems = report.problems.filter(inExample);
  const texts = problems.map(({ line, column, severity, message, hint }) =>
    [`${line}:${column} ${severity}: ${message}`, ...(hint ? [`hint: ${hint}`] : [])].join("\n"),
  );
  return {
    command: ["plandiff check", ...report.flags].join(" "),
    text: texts.join("\n\n"),
    lines: problems.map(({ line }) => line),
  };
}

function codeReport(id: string): RuleEntry["report"] {
  const { command, output } = runOnCode(fileURLToPath(new URL("..", root)), id, "bad.mdx");
  const lines = [...output.matchAll(/^plan\.mdx:(\d+):\d+ /gm)].map((match) => Number(match[1]));
  return { command, text: output, lines };
}

/** An example with its control characters spelt out, since they are what some rules are about. */
function example(id: string, name: string): string {
  const source = examples[`${folder}/${id}/${name}.mdx`];
  if (source === undefined) throw new Error(`There is no fixtures/rules/${id}/${name}.mdx.`);
  return source.replace(
    /[^\P{Cc}\t\n]|\p{Bidi_Control}/gu,
    (character) => `<U+${character.charCodeAt(0).toString(16).toUpperCase().padStart(4, "0")}>`,
  );
}
